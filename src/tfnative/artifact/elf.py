"""Reads what the dynamic loader cares about from an ELF file, touching only those bytes."""

import mmap
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tfnative.core.errors import BadInput

MAGIC = b"\x7fELF"
Buffer = bytes | mmap.mmap

_MACHINES = {62: "x86_64", 183: "aarch64"}
_LOAD, _DYNAMIC, _INTERP = 1, 2, 3
_NEEDED, _STRTAB, _SONAME, _RPATH, _RUNPATH, _VERNEED = 1, 5, 14, 15, 29, 0x6FFFFFFE


class Elf(Struct, frozen=True):
    machine: str
    is_static: bool
    soname: str
    needed: tuple[str, ...]
    rpaths: tuple[str, ...]
    versions: dict[str, tuple[str, ...]]
    """The symbol versions that it needs, by library."""


class _Segment(NamedTuple):
    kind: int
    offset: int
    address: int
    size: int


def is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == MAGIC


def read(path: Path, name: str) -> Elf:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
        return parse(data, name)


def parse(data: Buffer, name: str) -> Elf:
    try:
        return _parse(data)
    except (struct.error, ValueError, KeyError, OverflowError):
        message = f"{name} is not a well-formed 64-bit little-endian ELF file."
        raise BadInput("damaged-file", message, "Build it again.") from None


def _parse(data: Buffer) -> Elf:
    if data[:6] != MAGIC + b"\2\1":
        raise ValueError
    machine, table, entry_size, count = struct.unpack_from("<18xH12xQ14xHH", data)
    segments = [
        _Segment(*struct.unpack_from("<I4xQQ8xQ", data, table + index * entry_size))
        for index in range(count)
    ]

    def offset(address: int) -> int:
        for segment in segments:
            if segment.kind == _LOAD and 0 <= address - segment.address < segment.size:
                return address - segment.address + segment.offset
        raise ValueError

    entries = []
    for segment in segments:
        if segment.kind == _DYNAMIC:
            table = data[segment.offset : segment.offset + min(segment.size, 1 << 20)]
            entries = list(struct.iter_unpack("<qQ", table))
    tags = dict(entries)

    def text(index: int) -> str:
        start = offset(tags[_STRTAB]) + index
        end = data.find(b"\0", start, start + (1 << 20))
        if end < 0:
            raise ValueError
        return data[start:end].decode(errors="replace")

    def chain(at: int, layout: str) -> Iterator[tuple[int, ...]]:
        """Records whose last field is the distance to the next, each with its own offset."""
        for _ in range(1024):
            *fields, step = struct.unpack_from(layout, data, at)
            yield at, *fields
            if not step:
                return
            at += step
        raise ValueError

    versions = {}
    if _VERNEED in tags:
        for at, library, first in chain(offset(tags[_VERNEED]), "<4xIII"):
            versions[text(library)] = tuple(text(name) for _, name in chain(at + first, "<8xII"))
    needed = tuple(text(value) for tag, value in entries if tag == _NEEDED)
    rpath = tags.get(_RUNPATH, tags.get(_RPATH))
    return Elf(
        machine=_MACHINES.get(machine, f"machine {machine}"),
        is_static=not needed and all(segment.kind != _INTERP for segment in segments),
        soname=text(tags[_SONAME]) if _SONAME in tags else "",
        needed=needed,
        rpaths=() if rpath is None else tuple(filter(None, text(rpath).split(":"))),
        versions=versions,
    )
