"""`audit`: what a wheel, a C archive or a library needs, and where it runs."""

import re
from pathlib import Path

from tfnative.artifact import contents, policy
from tfnative.artifact.audit import Audit, Demands
from tfnative.artifact.audit import audit as judge
from tfnative.core import gpus
from tfnative.core.errors import BadInput, suggest


def audit(file: str, gpu_list: str, plat: str, max_size: str) -> Audit:
    asked, limit = parse_gpus(gpu_list), parse_size(max_size)
    check_plat(plat)
    found = contents.read(existing_file(file))
    tags = [plat] if plat else []
    return judge(found, Demands(tags=[*found.claims, *tags], gpus=asked, max_size=limit))


def existing_file(name: str) -> Path:
    """The named file, or the one wheel in the named folder. Dates never decide between two."""
    path = Path(name).expanduser()
    try:
        if path.is_dir():
            wheels = sorted(path.glob("*.whl"))
            if len(wheels) != 1:
                names = "".join(f"\n{wheel.name}" for wheel in wheels[:10])
                message = f"{name} is a folder with {len(wheels)} wheels.{names}"
                raise BadInput("bad-option", message, "Name the file.")
            path = wheels[0]
        if path.is_file():
            path.open("rb").close()
            return path
        cause = "it is not a regular file" if path.exists() else "there is no such file"
    except OSError as error:
        cause = str(error.strerror).lower()
    raise BadInput("no-such-file", f"Cannot read {name}: {cause}.", "Check the path.")


def check_plat(plat: str) -> None:
    if plat and not (
        re.fullmatch(r"[a-z]+(\d+|_\d+_\d+)?", policy.split(plat)[0]) and policy.promised(plat)
    ):
        machine = policy.split(plat)[1] or "x86_64"
        known = policy.policies("manylinux", machine)[:-1] + policy.policies("musllinux", machine)
        fix = suggest(plat, (tag for each in known for tag in each.tags(machine)))
        raise BadInput("plat-unknown", f"Unknown platform {plat!r}.", fix)


def parse_gpus(text: str) -> dict[str, int]:
    asked = {}
    for word in filter(None, map(str.strip, text.split(","))):
        found = gpus.parse([word])
        for gpu in found:
            is_named = len(found) == 1 and word.lower() != "native"
            asked[word if is_named else str(gpu)] = gpu.number
    return asked


def parse_size(text: str) -> int:
    if not text:
        return 0
    found = re.fullmatch(r"(?i)(\d{1,15}(?:\.\d+)?) ?(?:([KMG])(i?B)?|B?)", text.strip())
    if not found or not float(found[1]):
        fix = "Give bytes, or a size such as 630M (MiB) or 100MB (millions of bytes)."
        raise BadInput("bad-option", f"--max-size {text!r} is not a size.", fix)
    base = 1000 if (found[3] or "").upper() == "B" else 1024
    return max(int(float(found[1]) * base ** " KMG".index((found[2] or " ").upper())), 1)
