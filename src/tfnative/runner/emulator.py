"""Runs programs for the toolchain's machine: natively, or under the qemu that is installed."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from tfnative.core import files, paths
from tfnative.toolchain import lock
from tfnative.toolchain.toolchain import Toolchain


def _qemu(machine: str) -> Path | None:
    found = shutil.which(f"qemu-{machine}-static") or shutil.which(f"qemu-{machine}")
    return Path(found) if found else None


def why_not_runnable(machine: str, runner: str) -> str:
    """Why programs for this machine cannot run here; empty if they can."""
    if machine == "x86_64":
        return ""
    from tfnative.artifact import elf

    qemu = _qemu(machine)
    if not qemu or (
        runner == "docker" and not (elf.is_elf(qemu) and elf.read(qemu, "qemu").is_static)
    ):
        return f"qemu-{machine}-static is not installed (Debian and Ubuntu: qemu-user-static)"
    return ""


def launcher(toolchain: Toolchain, libraries: Sequence[Path] = ()) -> list[str]:
    """The words that go before a program, which then finds libraries in these folders."""
    machine = toolchain.machine
    if machine == "x86_64":
        return ["env", f"LD_LIBRARY_PATH={':'.join(map(str, libraries))}"]
    from tfnative.toolchain import conda

    qemu = _qemu(machine)
    assert qemu
    glibc = lock.component(f"glibc-{machine}")
    conda.install([glibc])
    # A copy beside the toolchains is visible in a container too.
    copy = paths.home() / "toolchains" / f"qemu-{paths.key(qemu, qemu.stat().st_mtime_ns)}"
    files.make_once(copy, lambda folder: shutil.copy(qemu, folder / "qemu"))
    gcc = toolchain.components["gcc"]
    sysroot = glibc.prefix / f"{machine}-conda-linux-gnu/sysroot"
    runtime = gcc.prefix / f"lib/gcc/{machine}-conda-linux-gnu/{gcc.version}"
    search = ":".join(map(str, [*libraries, sysroot / "lib64", runtime]))
    return ["env", f"LD_LIBRARY_PATH={search}", str(copy / "qemu"), "-L", str(sysroot)]
