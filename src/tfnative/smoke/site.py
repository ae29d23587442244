"""Where checks run: in a container with no toolchain and no network, or on the host."""

import fcntl
import os
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from tfnative.core import files, paths
from tfnative.plan.place import Image, Mount, Place, State
from tfnative.runner.base import Runner
from tfnative.runner.host import HostRunner

TIMEOUT = 120
"""Seconds for one check."""


class Site(Struct, frozen=True, kw_only=True):
    image: str | None
    """None for the host."""
    cpus: tuple[str | None, ...] = (None,)
    """The checks run once on each: a qemu model, or None for the machine's usual CPU."""
    timeout: int = TIMEOUT

    @property
    def runner(self) -> str:
        return "docker" if self.image else "host"

    def __str__(self) -> str:
        return f"the image {self.image}" if self.image else "this machine"


def runner(site: Site, folder: Path, visible: Iterable[Path], wants_gpus: bool) -> Runner:
    """It can write to `folder`, and read the visible ones. The caller starts and stops it."""
    outside = sorted({path for path in visible if not path.is_relative_to(folder)})
    place = Place(
        runner=site.runner,
        may_use_host=False,
        root=folder,
        state=State(folder),
        image=Image(site.image or ""),
        mounts=(Mount(folder, True), *(Mount(path, False) for path in outside)),
        wants_gpus=wants_gpus,
        has_network=False,
    )
    if not site.image:
        return HostRunner(place)
    from tfnative.runner import container, engine

    return container.DockerRunner(place, engine.connect())


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that goes with the block. Those that a killed run left behind go first."""
    parent = paths.home() / "smoke"
    parent.mkdir(parents=True, exist_ok=True)
    for old in parent.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > 60:
                with _owned(old):
                    pass
    with _owned(Path(tempfile.mkdtemp(dir=parent))) as folder:
        yield folder


@contextmanager
def _owned(folder: Path) -> Iterator[Path]:
    """Lock a folder or raise, and remove it afterwards."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            yield folder
        finally:
            files.remove_tree(folder)
    finally:
        os.close(descriptor)
