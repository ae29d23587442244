"""The other eras' stand-ins, and CUDA artifacts."""

import shutil
import zipfile

import pytest

from rig import releases


@pytest.mark.parametrize("era", ["2.12", "2.19", "2.21"])
def test_wheel_and_libtensorflow_pass_the_smoke_test(checkout, era):
    releases.build_and_check(checkout(era), era)


def test_cuda_wheel_and_kernels(checkout, project):
    kernel = project.build("--config=cuda", "--gpus=H100", "--target=//kernels:soft_threshold_gpu")
    folder = checkout("2.21")
    releases.stock(folder, "2.21", "tensorflow", archive=False)
    shutil.copy(project.artifact(kernel), folder.path / "released/kernel.a")
    selection = ["--python=3.11", "--config=cuda", "--cuda=12.8"]
    result = folder.build(*selection, "--gpus=H100", "--artifact=wheel,kernels")
    assert [artifact["kind"] for artifact in result.json["artifacts"]] == ["wheel", "kernels"]
    wheel = zipfile.ZipFile(folder.artifact(result))
    assert (
        "nvidia-cudnn-cu12>=9.7.0,<10"
        in wheel.read("tensorflow-2.21.0.dist-info/METADATA").decode()
    )
    assert folder.build(*selection, "--gpus=A100", "--artifact=kernels", code=1).checks("failed")
