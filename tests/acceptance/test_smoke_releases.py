"""The suite on every release, on the other machine, and on another party's build."""

import asyncio
import shutil

import pytest

from rig.smoke import CHECKS, assert_passes, download, smoke

RELEASES = [f"2.{n}" for n in (12.1, 13.1, 14.1, 15.1, 16.2, 17.1, 18.1, 19.1, 20.0, 21.0, 22.1)]


@pytest.fixture
def downloads(tmp_path):
    yield tmp_path / "downloads"
    shutil.rmtree(tmp_path / "downloads", ignore_errors=True)


@pytest.mark.parametrize("version", RELEASES)
def test_release(anywhere, docker, downloads, version):
    result = smoke(anywhere, download(f"tensorflow-cpu=={version}", downloads))
    assert_passes(result, version, ["payloads.round_trip"] if version < "2.14" else [])


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_the_full_wheel(anywhere, docker, qemu, downloads, machine):
    assert_passes(smoke(anywhere, download("tensorflow==2.21.0", downloads, machine)), "2.21.0")


def test_import(anywhere, downloads):
    result = smoke(anywhere, download("tensorflow-cpu==2.16.2", downloads), "--import")
    assert "python.import" in result.checks("passed")


def test_conda_forge(anywhere, docker, downloads):
    import rattler

    async def install():
        # conda-forge names no level for CPUs that are newer than its list.
        cpu = rattler.VirtualPackageOverrides(archspec=rattler.Override.string("haswell"))
        system = rattler.VirtualPackage.detect(cpu)
        specs = ["libtensorflow ==2.19.1 cpu*"]
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=system)
        cache = downloads / "cache"
        await rattler.install(records, downloads / "prefix", cache_dir=cache, show_progress=False)

    asyncio.run(install())
    plugins = [name for name in CHECKS if name.startswith(("filesystem.", "device."))]
    assert_passes(smoke(anywhere, downloads / "prefix"), "2.19.1", plugins)
