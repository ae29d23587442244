"""Reads CUDA fat binaries: one for each source file, with an image for each architecture."""

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from tfnative.artifact.window import Window
from tfnative.core.gpus import Gpu

MAGIC = 0xBA55ED50
SECTIONS = (".nv_fatbin", "__nv_relfatbin")

_HEADER = struct.Struct("<IHHQ")
_START = re.compile(re.escape(_HEADER.pack(MAGIC, 1, _HEADER.size, 0)[:8]) + b"(.{8})", re.DOTALL)
_STRIDE = 1 << 20
_ENTRY = struct.Struct("<H2xIQI8xI8xQ8xQ")
_PTX, _CUBIN = 1, 2
_LZ4, _ZSTD, _SPECIFIC, _FAMILY = 0x2000, 0x8000, 0x100000, 0x200000
_LARGEST_EMPTY = 1 << 15
"""An image without a kernel has a few kilobytes. Larger ones are not opened."""


class Fatbin(Struct, frozen=True):
    images: frozenset[Gpu]
    """Here `ptx` marks PTX alone; machine code for the same architecture is another image."""
    has_kernels: bool = True
    """nvcc adds one without any when it links, for its default architecture."""
    is_data: bool = False
    """Whether it lies among constants, for its library to load. cuobjdump does not see these."""


class _Entry(NamedTuple):
    kind: int
    header_size: int
    size: int
    packed_size: int
    architecture: int
    flags: int
    unpacked_size: int


def parse(section: Window) -> list[Fatbin]:
    """Raises ValueError if the section is malformed."""
    found, at = [], 0
    while at < section.size:
        ahead = section.read(at, min(4096, section.size - at))
        if padding := len(ahead) - len(ahead.lstrip(b"\0")):
            at += padding
            continue
        magic, _, header_size, size = _HEADER.unpack(section.read(at, _HEADER.size))
        if magic != MAGIC or header_size < _HEADER.size:
            raise ValueError("no header where one should start")
        if entries := list(_entries(section.part(at + header_size, size))):
            images = frozenset(_architecture(entry) for entry, _ in entries)
            found.append(Fatbin(images, any(_has_kernels(*entry) for entry in entries)))
        at += header_size + size
    return found


def search(constants: Window) -> Iterator[Fatbin]:
    """Those among other data, as TensorFlow keeps its generated kernels."""
    for start in range(0, constants.size, _STRIDE):
        block = constants.read(start, min(_STRIDE + _HEADER.size - 1, constants.size - start))
        for found in _START.finditer(block):
            with suppress(ValueError):  # Any data may hold these bytes.
                size = int.from_bytes(found[1], "little")
                body = constants.part(start + found.end(), size)
                if images := frozenset(_architecture(entry) for entry, _ in _entries(body)):
                    yield Fatbin(images, is_data=True)


def _entries(body: Window) -> Iterator[tuple[_Entry, Window]]:
    at = 0
    while at < body.size:
        entry = _Entry(*_ENTRY.unpack(body.read(at, _ENTRY.size)))
        if entry.header_size < _ENTRY.size:
            raise ValueError("the header of an image is too short")
        payload = body.part(at + entry.header_size, entry.size)
        if entry.kind in (_PTX, _CUBIN):
            yield entry, payload
        at += entry.header_size + entry.size


def _architecture(entry: _Entry) -> Gpu:
    suffix = "a" if entry.flags & _SPECIFIC else "f" if entry.flags & _FAMILY else ""
    return Gpu(entry.architecture, suffix, entry.kind == _PTX)


def _has_kernels(entry: _Entry, payload: Window) -> bool:
    is_packed = entry.flags & (_LZ4 | _ZSTD)
    if max(entry.size, entry.unpacked_size if is_packed else 0) > _LARGEST_EMPTY:
        return True
    image = _unpack(entry, payload.read(0, entry.packed_size)) if is_packed else payload.read()
    if entry.kind == _PTX:
        return b".entry" in image or b".version" not in image
    return b"\0.text." in image or not image.startswith(b"\x7fELF")


def _unpack(entry: _Entry, packed: bytes) -> bytes:
    import lz4.block
    import zstandard

    try:
        if entry.flags & _ZSTD:
            return zstandard.ZstdDecompressor().stream_reader(packed).read(entry.unpacked_size)
        return bytes(lz4.block.decompress(packed, entry.unpacked_size))
    except (lz4.block.LZ4BlockError, zstandard.ZstdError):
        raise ValueError("a compressed image is corrupt") from None
