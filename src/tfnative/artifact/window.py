"""Random access to large files. Unlike mapped pages, bytes that were read do not stay resident."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self


class Window:
    """A range of a file, or of bytes. Asking for more than it holds is a ValueError."""

    def __init__(self, source: int | bytes, size: int, start: int = 0) -> None:
        self._source, self.size, self._start = source, size, start

    @classmethod
    def of(cls, data: bytes) -> "Window":
        return cls(data, len(data))

    def part(self, offset: int, size: int) -> "Window":
        if not 0 <= offset <= offset + size <= self.size:
            raise ValueError("a part of it lies past the end")
        return Window(self._source, size, self._start + offset)

    def read(self, offset: int = 0, size: int | None = None) -> bytes:
        part = self.part(offset, self.size - offset if size is None else size)
        if isinstance(self._source, bytes):
            return self._source[part._start : part._start + part.size]
        return os.pread(self._source, part.size, part._start)


@contextmanager
def opened(path: Path) -> Iterator[Window]:
    with path.open("rb") as file:
        yield Window(file.fileno(), os.fstat(file.fileno()).st_size)


class Spool:
    """Holds a stream: in memory if it is small, and otherwise in a file that has no name."""

    def __init__(self, size: int) -> None:
        self._file = tempfile.TemporaryFile() if size > 4 << 20 else io.BytesIO()  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def write(self, chunk: bytes) -> None:
        if len(chunk) > 4096 and chunk.startswith(bytes(64)) and chunk == bytes(len(chunk)):
            self._file.seek(len(chunk) - 1, os.SEEK_CUR)  # A hole takes no space.
            chunk = b"\0"
        self._file.write(chunk)

    def window(self) -> Window:
        if isinstance(self._file, io.BytesIO):
            return Window.of(self._file.getvalue())
        self._file.flush()
        return Window(self._file.fileno(), self._file.tell())
