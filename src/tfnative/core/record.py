"""The RunRecord: all that a run found out. It is stored as run.json, and summaries are views."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from tfnative.core.errors import Finding


class Check(Struct, frozen=True):
    name: str
    status: Literal["passed", "failed", "skipped"]
    detail: str = ""
    reused: bool = False
    """Whether it is an earlier run's verdict on the same bytes."""


def describe_failures(checks: Sequence[Check]) -> str:
    return "Failed: " + "\n".join(f"{check.name}: {check.detail}" for check in checks[:20])


class Artifact(Struct, frozen=True):
    path: str
    """Relative to --out."""
    kind: str
    sha256: str
    size: int


class Actions(Struct, frozen=True):
    """Bazel's internal actions, and those already up to date, are in neither count."""

    executed: int = 0
    cached: int = 0


class WorkspaceInfo(Struct, frozen=True):
    kind: Literal["project", "tensorflow"]
    version: str
    """Of the TensorFlow that is built, or built against."""


class ToolchainInfo(Struct, frozen=True):
    id: str
    components: dict[str, str]


class RunRecord(Struct, kw_only=True):
    schema: int = 1
    status: Literal["passed", "failed"] = "failed"
    tfnative: str
    started: str
    seconds: float = 0
    workspace: WorkspaceInfo
    configs: tuple[str, ...]
    gpus: tuple[str, ...]
    runner: str
    image: str | None = None
    toolchain: ToolchainInfo
    actions: Actions = field(default_factory=Actions)
    artifacts: list[Artifact] = []
    checks: list[Check] = []
    findings: list[Finding] = []
