"""The Plan: a frozen description of a run. `--dry-run` prints the value that a run executes."""

from pathlib import Path

from msgspec import Struct

from tfnative.bazel.rc import Line
from tfnative.core.gpus import Gpu
from tfnative.core.record import WorkspaceInfo
from tfnative.plan.cache import Cache
from tfnative.plan.configs import Selection
from tfnative.plan.place import Place
from tfnative.settings.file import SmokeCase
from tfnative.toolchain.tensorflow import TensorFlow
from tfnative.toolchain.toolchain import Toolchain

GPU_TAG = "requires-gpu"


class Plan(Struct, frozen=True, kw_only=True):
    workspace: WorkspaceInfo
    place: Place
    selection: Selection
    gpus: tuple[Gpu, ...]
    toolchain: Toolchain
    tensorflow: TensorFlow | None
    """What a project is built against. None where TensorFlow itself is built."""
    python: str
    cache: Cache
    bazelrc: tuple[Line, ...]
    flags: tuple[str, ...]
    bazel: tuple[str, ...]
    """Bazel with its startup options, which must be the same for every command."""
    commands: tuple[tuple[str, ...], ...]
    targets: tuple[str, ...]
    artifacts: tuple[str, ...]
    """The kinds that the commands must produce."""
    smoke: tuple[SmokeCase, ...]
    out: Path
