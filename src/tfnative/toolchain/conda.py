"""Installs locked components.

Packages are unpacked as they are, without conda's prefix rewriting. The tools find their parts
relative to themselves, so every installation has the same bytes, and so the same cache keys.
"""

import hashlib
import os
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tfnative.core import display, files, paths
from tfnative.core.errors import MachineLacks
from tfnative.toolchain.lock import Component, Package

_FAR_FUTURE = 4102444800
"""Bazel calls its installation corrupt unless the files are dated nine years ahead or more."""


def install(components: Iterable[Component]) -> None:
    missing = [component for component in components if not component.prefix.exists()]
    if not missing:
        return
    packages = {package for component in missing for package in component.packages}
    _download_all([package for package in packages if not _archive(package).exists()])
    for component in missing:
        with display.step(f"Unpacking {component.name}"):
            files.make_once(component.prefix, partial(_unpack, component))


def _archive(package: Package) -> Path:
    return paths.home() / "downloads" / f"{package.sha256[:16]}-{Path(package.file).name}"


def _download_all(packages: list[Package]) -> None:
    if not packages:
        return
    from rattler import Channel

    channel = Channel(os.environ.get("TFNATIVE_CONDA_CHANNEL") or "conda-forge").base_url
    total = sum(package.size for package in packages)
    received = dict.fromkeys(packages, 0)
    stopped = threading.Event()
    with display.step("Downloading the toolchain") as step, ThreadPoolExecutor(6) as pool:

        def advance(package: Package, size: int) -> None:
            if stopped.is_set():
                raise InterruptedError
            received[package] += size
            step.downloaded(sum(received.values()), total)

        try:
            largest_first = sorted(packages, key=lambda package: -package.size)
            list(pool.map(lambda package: _download(channel, package, advance), largest_first))
        finally:
            stopped.set()


def _download(channel: str, package: Package, advance: Callable[[Package, int], None]) -> None:
    import requests
    from requests.adapters import HTTPAdapter, Retry

    digest = hashlib.sha256()
    retry = Retry(total=3, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))
    with requests.Session() as session, files.replacing(_archive(package)) as scratch:
        session.mount(channel.partition(":")[0], HTTPAdapter(max_retries=retry))
        try:
            response = session.get(channel + package.file, stream=True, timeout=(10, 120))
            response.raise_for_status()
            with scratch.open("wb") as file:
                for chunk in response.iter_content(1 << 20):
                    file.write(chunk)
                    digest.update(chunk)
                    advance(package, len(chunk))
        except requests.RequestException as error:
            # The text of the exception holds the URL, which may hold a mirror's token.
            answer = error.response
            cause = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
            raise MachineLacks(
                "download-failed",
                f"Could not download {package.file} from conda-forge: {cause}.",
                "Check the network, HTTPS_PROXY and REQUESTS_CA_BUNDLE, or set "
                "TFNATIVE_CONDA_CHANNEL to the URL of a mirror.",
            ) from None
        if digest.hexdigest() != package.sha256:
            raise MachineLacks(
                "checksum-mismatch",
                f"The download of {package.file} does not have the hash in the lock file.",
                "Run again. If it persists, a proxy or mirror is serving other bytes.",
            )


def _unpack(component: Component, prefix: Path) -> None:
    from rattler.package_streaming import extract, extract_tar_bz2

    for package in component.packages:
        unpack = extract if package.file.endswith(".conda") else extract_tar_bz2
        unpack(_archive(package), prefix)
    shutil.rmtree(prefix / "info")
    # These only add the compiler's own folder to the RPATH of all that it links.
    for specs in prefix.glob("lib/gcc/*/*/*specs"):
        specs.unlink()
    if (prefix / "bin/bazel-real").exists():
        _make_install_base(prefix)


def _make_install_base(prefix: Path) -> None:
    """Unpack Bazel's embedded tools, whose RPATH names the machine that built the package."""
    base = prefix / "install"
    with zipfile.ZipFile(prefix / "bin/bazel-real") as archive:
        archive.extractall(base)
    for path in base.rglob("*"):
        if path.is_file():
            path.chmod(0o755)
            if path.suffix != ".jar" and path.read_bytes().startswith(b"\x7fELF"):
                rpath = "$ORIGIN/" + os.path.relpath(prefix / "lib", path.parent)
                subprocess.run([prefix / "bin/patchelf", "--set-rpath", rpath, path], check=True)
            os.utime(path, (_FAR_FUTURE, _FAR_FUTURE))
