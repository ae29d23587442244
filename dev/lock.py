"""Refreshes the lock files: the toolchain's components and the Python requirements."""

import asyncio
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

import msgspec
from rattler import BuildString, GenericVirtualPackage, MatchSpec, PackageName, Version, solve

from tfnative.core import paths, yamlfile
from tfnative.toolchain import lock

OLDEST_GLIBC = "2.28"
"""Of the machines and images that the tools must run on."""


class Wanted(msgspec.Struct):
    specs: tuple[str, ...]
    omit: tuple[str, ...] = ()


def lock_components(only: list[str]) -> None:
    wanted = yamlfile.load(paths.data("toolchains") / "components.yaml", dict[str, Wanted])
    for name in only or wanted:
        component = asyncio.run(resolve(name, wanted[name]))
        text = msgspec.json.format(msgspec.json.encode(component), indent=1)
        (lock.folder() / f"{name}.lock.json").write_bytes(text + b"\n")
        print(name, component.version, f"{sum(p.size for p in component.packages) / 1e6:.0f} MB")


async def resolve(name: str, wanted: Wanted) -> lock.Component:
    system = {"__glibc": OLDEST_GLIBC, "__linux": "4.18", "__unix": "0"}
    records = await solve(
        ["conda-forge"],
        wanted.specs,
        platforms=["linux-64", "noarch"],
        virtual_packages=[
            GenericVirtualPackage(PackageName(n), Version(v), BuildString("0"))
            for n, v in system.items()
        ],
    )
    packages = tuple(
        lock.Package(
            record.name.normalized,
            str(record.version),
            f"{record.subdir}/{record.file_name}",
            record.size or 0,
            (record.sha256 or b"").hex(),
        )
        for record in sorted(records, key=lambda record: record.name.normalized)
        if not any(fnmatch(record.name.normalized, pattern) for pattern in wanted.omit)
    )
    main = next(record for record in records if record.matches(MatchSpec(wanted.specs[0])))
    return lock.Component(name, str(main.version), packages)


def lock_requirements(root: Path) -> None:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--generate-hashes", "--no-header", "--no-annotate", "--python-version=3.11"]
    command += ["--universal"]
    subprocess.run([*command, "--output-file=requirements.txt"], cwd=root, check=True)
    command += ["--extra=dev", "--constraints=requirements.txt"]
    subprocess.run([*command, "--output-file=requirements-dev.txt"], cwd=root, check=True)
