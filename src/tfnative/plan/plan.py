"""The Plan: a frozen description of a run. `--dry-run` prints the value that a run executes."""

from pathlib import Path

from msgspec import Struct

from tfnative.bazel.rc import Line
from tfnative.core import paths
from tfnative.core.record import WorkspaceInfo
from tfnative.plan.cache import Cache
from tfnative.plan.configs import Selection
from tfnative.plan.gpus import Gpu
from tfnative.settings.file import SmokeCase
from tfnative.toolchain.toolchain import Toolchain

GPU_TAG = "requires-gpu"


class Mount(Struct, frozen=True):
    """A folder that a container sees at the path that it has on the host."""

    path: Path
    writable: bool


class Image(Struct, frozen=True):
    name: str
    base: str = ""
    """What to build it on. Empty for an image that is used as it is."""


class State(Struct, frozen=True):
    """The folder of one workspace and toolchain, and so of one Bazel server and one container."""

    path: Path

    @staticmethod
    def parent_for(workspace: Path) -> Path:
        return paths.home() / "workspaces" / paths.key(workspace)

    @property
    def output_base(self) -> Path:
        return self.path / "bazel"

    @property
    def scratch(self) -> Path:
        """Exists only while a run lasts."""
        return self.path / "run"

    @property
    def bazelrc(self) -> Path:
        return self.path / "bazelrc"

    @property
    def events(self) -> Path:
        return self.scratch / "events.json"

    @property
    def credential_helper(self) -> Path:
        return self.scratch / "credentials"

    @property
    def log(self) -> Path:
        return self.path / "bazel.log"


class Plan(Struct, frozen=True, kw_only=True):
    workspace: WorkspaceInfo
    root: Path
    state: State
    selection: Selection
    gpus: tuple[Gpu, ...]
    toolchain: Toolchain
    runner: str
    image: Image
    mounts: tuple[Mount, ...]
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
