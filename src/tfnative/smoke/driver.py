"""Compiles the C program in c/ against TensorFlow's own headers, and runs checks with it."""

import os
import re
import signal
import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from tfnative.core import files, paths
from tfnative.core.errors import Failed
from tfnative.core.record import Check
from tfnative.runner import emulator
from tfnative.runner.base import Runner
from tfnative.toolchain.toolchain import Toolchain

TIMEOUT = 120
"""Seconds for one check."""

_SOURCES = Path(__file__).parent / "c"
_FAILED, _SKIPPED = 70, 77


class Result(Struct, frozen=True):
    code: int
    """The exit code, or minus the signal."""
    output: str
    log: str

    def trouble(self, name: str) -> Check | None:
        """The verdict on a check that did not reach its end."""
        if self.code == 0:
            return None
        last = " | ".join(self.log.strip().splitlines()[-3:])[-600:]
        if self.code == _SKIPPED:
            return Check(name, "skipped", f"{self.output}: {last}" if last else self.output)
        if self.code == _FAILED:
            return Check(name, "failed", self.output[:2000])
        cause = f"exited with code {self.code}"
        if self.code == -signal.SIGALRM:
            cause = f"did not finish within {TIMEOUT} s"
        elif self.code < 0:
            cause = f"crashed: {signal.strsignal(-self.code)}"
        return Check(name, "failed", f"{cause}. Last output: {last}" if last else cause)


def run(
    toolchain: Toolchain, runner: Runner, checks: Sequence[Sequence[object]], libraries: list[Path]
) -> list[Result]:
    """Each check is its name in c/main.c, then its arguments."""
    program = _program(toolchain, runner)
    search = [toolchain.tensorflow.folder / "lib", *libraries]
    with tempfile.TemporaryDirectory(dir=runner.place.state.scratch) as name:
        folder = Path(name)
        words = (word for check in checks for word in (len(check), *check))
        (folder / "job").write_bytes(b"".join(os.fsencode(str(word)) + b"\0" for word in words))
        command = [*emulator.launcher(toolchain, search), program, folder, str(TIMEOUT)]
        env = {"TF_CPP_MIN_LOG_LEVEL": "1", "TF_FORCE_GPU_ALLOW_GROWTH": "true"}
        code, output = runner.capture(command, env)  # type: ignore[arg-type]
        not_started = Result(code if code < 128 else 128 - code, "", output)
        return [_result(folder, index) or not_started for index in range(len(checks))]


def _result(folder: Path, index: int) -> Result | None:
    if not (folder / f"{index}.status").exists():
        return None
    code, output, log = (
        (folder / f"{index}.{suffix}").read_text(errors="replace")
        for suffix in ("status", "out", "log")
    )
    return Result(int(code), output, re.sub(r"(?m)^WARNING: All log messages.*\n", "", log))


def _program(toolchain: Toolchain, runner: Runner) -> Path:
    tensorflow = toolchain.tensorflow.folder

    def compile_into(folder: Path) -> None:
        for source in _SOURCES.iterdir():
            (folder / source.name).write_bytes(source.read_bytes())
        command = [
            toolchain.tool("gcc"),
            *("-std=gnu11", "-Wall", "-isystem", tensorflow / "include", "-o", folder / "smoke"),
            *sorted(folder.glob("*.c")),
            *("-fuse-ld=lld", "-fno-use-linker-plugin", "-Wl,--allow-shlib-undefined"),
            f"-B{toolchain.components['lld'].prefix}/bin",
            *(f"-L{tensorflow}/lib", "-ltensorflow_cc", "-ltensorflow_framework"),
        ]
        code, output = runner.capture(command)  # type: ignore[arg-type]
        if code:
            message = f"A C program does not build against this TensorFlow:\n{output[-2000:]}"
            raise Failed("c-api-broken", message, "Build against another --tensorflow.")

    folder = runner.place.state.path / f"smoke-{paths.folder_key(_SOURCES)}"
    return files.make_once(folder, compile_into) / "smoke"
