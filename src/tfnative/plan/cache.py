"""Which caches a build uses. Credentials are split off here and stay out of the Plan."""

import base64
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from tfnative.core import paths
from tfnative.core.errors import BadInput
from tfnative.settings.resolve import Settings

Headers = dict[str, list[str]]


class Cache(Struct, frozen=True):
    url: str
    """Without user name and password. Empty for no remote cache."""
    mode: str
    needs_credentials: bool

    @property
    def writes(self) -> bool:
        return bool(self.url) and self.mode == "write"

    @property
    def disk(self) -> Path | None:
        """Bazel does not upload what it finds on disk, so a build that writes goes without."""
        return None if self.mode == "off" or self.writes else paths.home() / "disk-cache"

    def flags(self, silo: str | None) -> list[str]:
        words = [f"--disk_cache={self.disk or ''}"]
        if silo:
            words.append(f"--remote_default_exec_properties=cache-silo-key={silo}")
        if self.url or self.mode == "off":
            words.append(f"--remote_cache={self.url}")
        words.append("--remote_local_fallback")  # Or a dead gRPC cache fails older Bazels' builds.
        words.append(f"--remote_upload_local_results={str(self.mode == 'write').lower()}")
        return words

    def helper_flags(self, helper: Path) -> list[str]:
        """Bazel logs every header that it is given as a flag, but none that a helper gives it."""
        if not self.needs_credentials:
            return []
        scoped = f"--credential_helper={urlsplit(self.url).hostname}={helper}"
        return [scoped, "--credential_helper_cache_duration=2s"]


def choose(settings: Settings) -> tuple[Cache, Headers]:
    options = settings.options
    if options.cache_mode == "off" or not options.cache:
        if options.cache_mode == "write" and settings.origin("cache_mode").startswith("--"):
            message = "--cache-mode write has no remote cache to write to."
            raise BadInput("bad-cache", message, "Add --cache URL.")
        return Cache("", "off" if options.cache_mode == "off" else "read", False), {}

    origin = settings.origins["cache"]
    try:
        url = urlsplit(options.cache)
        is_valid = url.scheme in ("http", "https", "grpc", "grpcs") and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not url.hostname or re.search(r"[\s?#]|//.*/.*@", options.cache):
        raise BadInput(
            "bad-cache",
            f"The cache from {origin.name} is not a usable URL.",
            "Write http://, https://, grpc:// or grpcs://, then HOST[:PORT][/PATH], without a "
            "query. Percent-encode special characters in a password.",
        )
    if origin.is_file and (options.cache_header or options.cache_mode == "write"):
        raise BadInput(
            "not-for-file",
            f"{origin.name} names the cache, and a file may not choose where credentials or "
            "uploads go.",
            "Name the cache yourself, with --cache or TFNATIVE_CACHE.",
        )
    headers: Headers = {}
    if url.username is not None:
        pair = f"{unquote(url.username)}:{unquote(url.password or '')}".encode()
        headers["Authorization"] = [f"Basic {base64.b64encode(pair).decode()}"]
    for header in options.cache_header:
        if not (parts := re.fullmatch(r"([\w-]+)\s*[:=]\s*([ -~]+)", header, re.ASCII)):
            message = f"A header from {settings.origin('cache_header')} is malformed."
            raise BadInput("bad-cache", message, "Write it as 'Name: value', on one line.")
        headers.setdefault(parts[1], []).append(parts[2])
    bare = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl().rstrip("/")
    return Cache(bare, options.cache_mode, bool(headers)), headers
