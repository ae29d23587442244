"""Turns what Bazel made into artifacts: checks their libraries, and gives a wheel its tag."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from tfnative.artifact import elf, policy, wheel
from tfnative.artifact.archive import Zip
from tfnative.artifact.elf import Elf
from tfnative.core.record import Check


class Collected(Struct, frozen=True):
    kind: str
    files: tuple[Path, ...]
    checks: tuple[Check, ...] = ()
    libraries: dict[str, Path] = {}
    """Its op libraries, by name, unpacked from the collected files themselves."""


def collect(
    outputs: Mapping[str, Path], machine: str, folder: Path, scratch: Path
) -> list[Collected]:
    """Write the outputs into `folder`. Each wheel stands alone; loose libraries belong together."""
    folder.mkdir()
    collected = []
    loose: dict[str, Path] = {}
    for index, (name, path) in enumerate(sorted(outputs.items())):
        if name.endswith(".whl"):
            collected.append(_wheel(path, machine, folder, scratch / str(index)))
        else:
            loose[name] = folder / name.replace("../", "")
            loose[name].parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, loose[name])
            loose[name].chmod(path.stat().st_mode | 0o200)
    if kernels := {name: path for name, path in loose.items() if _is_library(name, path)}:
        libraries = {name: elf.read(path, name) for name, path in kernels.items()}
        check, _ = _check("kernels", libraries, machine)
        collected.append(
            Collected("kernels", tuple(kernels.values()), (check,), _ops(libraries, kernels))
        )
    if others := tuple(path for name, path in loose.items() if name not in kernels):
        unchecked = Check("file: load", "skipped", "neither a wheel nor a shared library")
        collected.append(Collected("file", others, (unchecked,)))
    return collected


def _is_library(name: str, path: Path) -> bool:
    return ".so" in Path(name).suffixes and elf.is_elf(path)


def _wheel(path: Path, machine: str, folder: Path, scratch: Path) -> Collected:
    with Zip(path) as archive:
        unpacked = {name: scratch / name for name in archive.members}
        archive.extract(unpacked)
        libraries = {
            name: elf.read(file, name) for name, file in unpacked.items() if elf.is_elf(file)
        }
        check, tags = _check("wheel", libraries, machine)
        target = wheel.retag(archive, tags, folder)
    with Zip(target) as archive:
        archive.extract({name: unpacked[name] for name in libraries})
    return Collected("wheel", (target,), (check,), _ops(libraries, unpacked))


def _ops(libraries: Mapping[str, Elf], paths: Mapping[str, Path]) -> dict[str, Path]:
    """The shared libraries that are loaded by name: no other one needs them, nor does Python."""
    needed = {name for library in libraries.values() for name in library.needed}
    return {
        name: paths[name]
        for name in libraries
        if _is_library(name, paths[name])
        and Path(name).name not in needed
        and f"PyInit_{Path(name).name.partition('.')[0]}\0".encode() not in paths[name].read_bytes()
    }


def _check(kind: str, libraries: Mapping[str, Elf], machine: str) -> tuple[Check, list[str]]:
    """Whether the libraries can load on other machines, and the platform tags that they earn."""
    title, plain = f"{kind}: platform", [f"linux_{machine}"]
    for name, library in libraries.items():
        if library.machine != machine:
            return Check(title, "failed", f"{name} is for {library.machine}, not {machine}"), plain
        for rpath in library.rpaths:
            if not rpath.startswith(("$ORIGIN", "${ORIGIN}")):
                return Check(title, "failed", f"{name} looks for libraries in {rpath}"), plain
    earned, objection = policy.earned(libraries, machine)
    if not earned:
        return Check(title, "failed", objection), plain
    return Check(title, "passed", f"{earned.name}_{machine}"), earned.tags(machine)
