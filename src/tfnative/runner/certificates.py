"""Gives commands the caller's CA bundle, as needed behind a proxy that inspects TLS."""

import base64
import hashlib
import re
import struct
from pathlib import Path

from tfnative.core import files

VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO", "PIP_CERT")


def provide(bundle: Path, target: Path) -> None:
    """Copy the bundle, and write it beside the copy in the form that Bazel's Java reads."""
    if not target.exists():
        content = bundle.read_bytes()
        target.with_suffix(".jks").write_bytes(java_keystore(content))
        files.write(target, content)


def java_keystore(pem: bytes) -> bytes:
    def text(value: str) -> bytes:
        return struct.pack(">H", len(value)) + value.encode()

    blocks = re.findall(rb"(?s)-----BEGIN CERTIFICATE-----(.*?)-----END", pem)
    store = struct.pack(">III", 0xFEEDFEED, 2, len(blocks))
    for index, der in enumerate(map(base64.b64decode, blocks)):
        store += struct.pack(">I", 2) + text(str(index)) + bytes(8)  # A trusted entry, undated.
        store += text("X.509") + struct.pack(">I", len(der)) + der
    # The format's own checksum, under Java's default password.
    salt = "changeit".encode("utf-16-be") + b"Mighty Aphrodite"
    return store + hashlib.sha1(salt + store, usedforsecurity=False).digest()
