"""`libtensorflow`: the archive of the C library, from a wheel."""

from pathlib import Path

from tfnative.artifact import tar
from tfnative.artifact.archive import Zip
from tfnative.artifact.libtensorflow import FromWheel
from tfnative.core import display
from tfnative.core.record import Artifact
from tfnative.workflow.audit import existing_file
from tfnative.workflow.deliver import deliver, staging


def libtensorflow(file: str, out: Path) -> list[Artifact]:
    source = existing_file(file)
    with Zip(source) as archive:
        parts = FromWheel(archive)
        with staging(out) as stage, display.step(f"Packing libtensorflow {parts.version}"):
            tar.write(stage / "archive", parts.members())
            made = (stage / "archive").rename(stage / parts.name)
            return deliver({made: "libtensorflow"}, out, source)
