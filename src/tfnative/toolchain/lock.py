"""Lock files: each names the exact packages of one toolchain component."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from tfnative.core import paths


class Package(Struct, frozen=True):
    name: str
    version: str
    file: str
    """Relative to the channel, so that any mirror can serve it."""
    size: int
    sha256: str


class Component(Struct, frozen=True):
    name: str
    version: str
    packages: tuple[Package, ...]

    @property
    def id(self) -> str:
        return f"{self.name}-{paths.key(*(package.sha256 for package in self.packages))}"

    @property
    def prefix(self) -> Path:
        return paths.home() / "toolchains" / self.id


def folder() -> Path:
    return paths.data("toolchains") / "locks"


@cache
def component(name: str) -> Component:
    return msgspec.json.decode((folder() / f"{name}.lock.json").read_bytes(), type=Component)
