"""Times commands side by side, and prints Markdown rows."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
TFNATIVE = [sys.executable, str(ROOT / "tasks.py")]
Command = Sequence[str | Path]


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    """The largest resident size of any one process."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(
    *commands: Command, cwd: Path, runs: int = 5, before: Callable[[], object] = lambda: None
) -> Timing:
    """The median time of the commands in a row. `before` prepares each run, and is not timed."""
    times, peak = [], 0
    for _ in range(runs):
        before()
        started = time.perf_counter()
        for command in commands:
            with tempfile.TemporaryFile("w+") as log:
                process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log)
                _, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
                if process.returncode:
                    log.seek(0)
                    sys.exit(f"{command} failed:\n{log.read()[-3000:]}")
            peak = max(peak, usage.ru_maxrss)
        times.append(time.perf_counter() - started)
    return Timing(statistics.median(times), peak / 1024)


def header() -> None:
    print("| step | tfnative | against | its time | ratio |\n|---|---|---|---|---|")


def row(step: str, ours: Timing, against: str, theirs: Timing) -> None:
    ratio = theirs.seconds / ours.seconds
    verdict = (
        f"{ratio:.1f} times faster" if ratio > 1 else f"+{ours.seconds - theirs.seconds:.2f} s"
    )
    print(f"| {step} | {ours} | {against} | {theirs} | {verdict} |", flush=True)


@contextmanager
def project() -> Iterator[Path]:
    """A copy of the bundled project, cleaned up afterwards."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(ROOT / "examples/ops", Path(name) / "ops"))
        try:
            yield folder
        finally:
            subprocess.run([*TFNATIVE, "clean"], cwd=folder, capture_output=True, check=False)
