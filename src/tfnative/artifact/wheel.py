"""A wheel's metadata, and writing it again under another platform tag."""

import base64
import csv
import hashlib
import io
from email.message import Message
from email.parser import BytesHeaderParser
from pathlib import Path

from tfnative.artifact.archive import Zip, damaged, rewrite


def dist_info(archive: Zip) -> str:
    names = [name for name in archive.members if name.endswith(".dist-info/WHEEL")]
    folders = [name.removesuffix("/WHEEL") for name in names if name.count("/") == 1]
    if len(folders) != 1 or any(
        f"{folders[0]}/{name}" not in archive.members for name in ("METADATA", "RECORD")
    ):
        raise damaged(archive.path, "not a wheel: it needs one whole .dist-info folder")
    return folders[0]


def metadata(archive: Zip) -> Message:
    return BytesHeaderParser().parsebytes(archive.read(f"{dist_info(archive)}/METADATA"))


def record_hash(digest: bytes, algorithm: str = "sha256") -> str:
    return f"{algorithm}={base64.urlsafe_b64encode(digest).decode().rstrip('=')}"


def retag(archive: Zip, platforms: list[str], folder: Path) -> Path:
    """Write the wheel into `folder` with these platform tags, and return its path."""
    *stem, pythons, abis, _ = archive.path.stem.split("-")
    tags = [f"{p}-{a}-{t}" for p in pythons.split(".") for a in abis.split(".") for t in platforms]
    wheel_name, record_name = (f"{dist_info(archive)}/{name}" for name in ("WHEEL", "RECORD"))

    lines = archive.read(wheel_name).splitlines()
    lines = [line for line in lines if line and not line.lower().startswith(b"tag:")]
    wheel = b"\n".join([*lines, *(f"Tag: {tag}".encode() for tag in tags), b""])
    row = [wheel_name, record_hash(hashlib.sha256(wheel).digest()), str(len(wheel))]
    record = io.StringIO()
    csv.writer(record, lineterminator="\n").writerows(
        row if old[0] == wheel_name else old
        for old in csv.reader(archive.read(record_name).decode().splitlines())
        if old
    )
    target = folder / ("-".join([*stem, pythons, abis, ".".join(platforms)]) + ".whl")
    rewrite(archive, target, {wheel_name: wheel, record_name: record.getvalue().encode()})
    return target
