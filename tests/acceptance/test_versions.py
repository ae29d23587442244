"""The bundled project against other releases of TensorFlow and CUDA, and a gRPC cache."""

import re
import subprocess
import sys

import pytest

import rig
from rig import servers
from tfnative.core import gpus

BUILDGRID = """
server: [!channel {{address: "127.0.0.1:{port}", insecure-mode: true}}]
authorization: {{method: none}}
thread-pool-size: 8
storages: [!disk-storage &store {{path: "{folder}"}}]
caches: [!lru-action-cache &actions {{storage: *store, max-cached-refs: 1000}}]
instances:
  - name: ""
    services:
      - !action-cache {{cache: *actions}}
      - !cas {{storage: *store}}
      - !bytestream {{storage: *store}}
"""


@pytest.mark.parametrize(
    ("config", "version"),
    [
        ("cpu", "2.13.1"),
        ("cuda", "2.16.2"),
        ("cuda_clang", "2.19.1"),
        ("mkl_aarch64", "2.19.1"),
        ("dbg", "2.20.0"),
        ("cpu", "2.22.1"),
    ],
)
def test_tensorflow(project, qemu, config, version):
    result = project.build(f"--config={config}", f"--tensorflow={version}")
    assert "wheel: soft_threshold on cpu" in result.checks("passed")


@pytest.mark.parametrize(
    ("config", "cuda"),
    [("cuda", release) for release in gpus.table().locked["nvcc"]]
    + [("cuda_clang", release) for release in gpus.table().locked["clang"]],
)
def test_every_architecture_in_the_table_compiles(project, tmp_path, config, cuda):
    known = gpus.architectures(cuda)
    families = [name for name in known if name.endswith("f")]
    selection = [f"--config={config}", f"--cuda={cuda}"]
    for group in filter(None, [[name for name in known if name not in families], families]):
        wheel = project.artifact(project.build(*selection, f"--gpus={','.join(group)}"))
        library = rig.libraries(wheel, tmp_path / "wheel")["_soft_threshold.so"]
        listing = rig.output(project.tool("cuda", "cuobjdump", *selection), "-lelf", library)
        assert set(re.findall(r"sm_(\d+a?)", listing)) == {name.rstrip("f") for name in group}


def test_a_grpc_cache(project, docker, tmp_path):
    rig.output(sys.executable, "-m", "venv", tmp_path / "venv")
    rig.output(tmp_path / "venv/bin/pip", "install", "buildgrid==0.4.4")
    port = servers.free_port()
    (tmp_path / "grid.yaml").write_text(BUILDGRID.format(port=port, folder=tmp_path / "store"))
    command = [tmp_path / "venv/bin/bgd", "server", "start", tmp_path / "grid.yaml"]
    with servers.serving(command, port, stdout=subprocess.DEVNULL):
        cache = [f"--cache=grpc://127.0.0.1:{port}", "--cache-mode=write"]
        executed = project.build(*cache).json["actions"]["executed"]
        project.run("clean")
        assert project.build(*cache).json["actions"] == {"executed": 0, "cached": executed}
        assert executed >= 6
