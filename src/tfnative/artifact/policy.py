"""The manylinux tag that libraries earn, by auditwheel's policy data."""

import importlib.util
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from tfnative.artifact.elf import Elf

PROVIDED = re.compile(
    r"lib(tensorflow(_cc|_framework)?|cuda|cudart|cublas(Lt)?|cudnn\w*|cufft|curand|cusolver"
    r"|cusparse|cupti|nccl|nvrtc|nvJitLink)\.so|_pywrap_tensorflow_internal\.so"
)
"""Libraries that TensorFlow's own wheel, its CUDA extras or the driver bring."""


class Policy(Struct, frozen=True):
    name: str
    aliases: list[str]
    priority: int
    symbol_versions: dict[str, dict[str, frozenset[str]]]
    lib_whitelist: frozenset[str]

    def tags(self, machine: str) -> list[str]:
        return sorted(f"{name}_{machine}" for name in (self.name, *self.aliases))

    def objection(self, name: str, library: Elf, shipped: set[str]) -> str:
        """Why this library falls outside the policy; empty if it does not."""
        allowed = self.symbol_versions[library.machine]
        for needed in library.needed:
            if needed in shipped or PROVIDED.match(needed):
                continue
            if needed not in self.lib_whitelist and "ld-linux" not in needed:
                return f"{name} needs {needed}, which is neither shipped nor on every system"
            for version in library.versions.get(needed, ()):
                family, _, number = version.partition("_")
                if number not in allowed.get(family, [number]):
                    return f"{name} needs {version} from {needed}"
        return ""


@cache
def _policies() -> list[Policy]:
    """Oldest platform first. The data is read without importing auditwheel, which is slow."""
    spec = importlib.util.find_spec("auditwheel")
    assert spec and spec.origin
    content = (Path(spec.origin).parent / "policy/manylinux-policy.json").read_bytes()
    return sorted(msgspec.json.decode(content, type=list[Policy]), key=lambda p: -p.priority)


def earned(libraries: Mapping[str, Elf], machine: str) -> tuple[Policy | None, str]:
    """The oldest policy that all the libraries meet, and what rules out the one before it."""
    shipped = {Path(name).name for name in libraries}
    objection = ""
    for policy in _policies():
        if machine in policy.symbol_versions:
            found = (policy.objection(name, elf, shipped) for name, elf in libraries.items())
            if not (worst := next(filter(None, found), "")):
                return policy, objection
            objection = worst
    return None, objection
