"""Zip files at the speed of isal: members are inflated in parallel, or copied as they are."""

import os
import struct
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path, PurePosixPath
from typing import Self
from zipfile import ZipInfo

from isal import isal_zlib

from tfnative.core.errors import BadInput

CHUNK = 1 << 20


def damaged(path: Path, problem: str) -> BadInput:
    return BadInput("damaged-file", f"{path.name}: {problem}.", "Download or build it again.")


class Zip:
    """An open zip file. Any number of threads may read from it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise damaged(path, f"not a whole zip archive ({error})") from None
        assert self._zip.fp
        self._fd = self._zip.fp.fileno()
        self.members = {info.filename: info for info in self._zip.filelist if not info.is_dir()}
        for name in self.members:
            if name.startswith("/") or (".." in name and ".." in PurePosixPath(name).parts):
                raise damaged(path, f"the member {name!r} would leave the folder")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def compressed(self, info: ZipInfo) -> Iterator[bytes]:
        header = os.pread(self._fd, 30, max(info.header_offset, 0))
        if len(header) < 30 or not header.startswith(b"PK\3\4"):
            raise damaged(self.path, f"the header of {info.filename} is missing")
        start = info.header_offset + 30 + sum(struct.unpack("<HH", header[26:]))
        end = start + info.compress_size
        for offset in range(start, end, CHUNK):
            if not (chunk := os.pread(self._fd, min(CHUNK, end - offset), offset)):
                raise damaged(self.path, f"{info.filename} is cut short")
            yield chunk

    def chunks(self, info: ZipInfo) -> Iterator[bytes]:
        """A member's content, checked against its declared size and CRC."""
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self.path, f"{info.filename} is neither stored nor deflated")
        size = crc = 0
        raw = self.compressed(info)
        try:
            for chunk in raw if info.compress_type == zipfile.ZIP_STORED else _inflate(raw):
                size += len(chunk)
                if size > info.file_size:
                    break
                crc = isal_zlib.crc32(chunk, crc)
                yield chunk
        except isal_zlib.error:  # type: ignore[misc]
            size = -1
        if (size, crc) != (info.file_size, info.CRC):
            raise damaged(self.path, f"{info.filename} is corrupt")

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(self.members[name]))

    def extract(self, targets: dict[str, Path]) -> None:
        """Write each named member to its path."""

        def write(names: list[str]) -> None:
            for name in names:
                with targets[name].open("wb") as file:
                    file.writelines(self.chunks(self.members[name]))

        for folder in {path.parent for path in targets.values()}:
            folder.mkdir(parents=True, exist_ok=True)
        # Small files share a thread: they hold the interpreter's lock most of the time.
        large = {name for name in targets if self.members[name].file_size > 8 * CHUNK}
        batches = [[name] for name in sorted(large, key=lambda n: -self.members[n].file_size)]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(write, [*batches, [name for name in targets if name not in large]]))


def _inflate(raw: Iterable[bytes]) -> Iterator[bytes]:
    inflater = isal_zlib.decompressobj(-15)
    for data in raw:
        while data and not inflater.eof:
            yield inflater.decompress(data, CHUNK)
            data = inflater.unconsumed_tail
    yield inflater.flush()


def rewrite(source: Zip, target: Path, changed: dict[str, bytes]) -> None:
    """Copy a zip file with some members changed. The others are not compressed again."""
    with target.open("wb") as file, zipfile.ZipFile(file, "w") as output:
        for name, original in source.members.items():
            if name in changed:
                continue
            info = copy(original)
            info.header_offset, info.extra = file.tell(), b""
            info.flag_bits &= ~0x08  # The sizes go into the header, not behind the data.
            file.write(info.FileHeader())
            file.writelines(source.compressed(original))
            output.filelist.append(info)
        output.start_dir = file.tell()
        for name, content in changed.items():
            info = copy(source.members[name])
            info.extra = b""
            output.writestr(info, content, zipfile.ZIP_DEFLATED)
