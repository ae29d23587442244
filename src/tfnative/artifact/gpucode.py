"""Which GPUs the code in some libraries runs on."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tfnative.artifact.elf import Elf
from tfnative.core.gpus import Gpu


class Verdict(Struct, frozen=True):
    gpu: str
    architecture: str
    runs: Literal["native", "jit", "no"]
    detail: str


class GpuCode(Struct, frozen=True):
    sass: list[str]
    ptx: list[str]
    verdicts: list[Verdict]

    def __str__(self) -> str:
        parts = {"machine code": self.sass, "PTX": self.ptx}
        return "; ".join(f"{kind} for {', '.join(found)}" for kind, found in parts.items() if found)


def survey(binaries: Mapping[str, Elf], asked: Mapping[str, int]) -> GpuCode:
    """`asked` holds compute capabilities, times ten, under the names that users gave them."""
    fatbins = [(name, fatbin) for name, binary in binaries.items() for fatbin in binary.fatbins]
    images = sorted({image for _, fatbin in fatbins for image in fatbin.images})
    kernels = [(name, fatbin.images) for name, fatbin in fatbins if fatbin.has_kernels]
    return GpuCode(
        [str(image) for image in images if not image.ptx],
        [str(image) for image in images if image.ptx],
        [_verdict(gpu, number, kernels) for gpu, number in asked.items()],
    )


def _verdict(gpu: str, number: int, kernels: list[tuple[str, frozenset[Gpu]]]) -> Verdict:
    """From each fat binary the driver picks the newest machine code, or else the newest PTX."""
    architecture = str(Gpu(number))
    if not kernels:
        return Verdict(gpu, architecture, "no", "is not used: there is no GPU code")
    picked, lacking = [], []
    for name, images in kernels:
        if usable := [image for image in images if image.runs_on(number)]:
            picked.append(max(usable, key=lambda image: (not image.ptx, image)))
        else:
            lacking.append(f"one in {name} has only {', '.join(map(str, sorted(images)))}")
    share = f"of {len(kernels)} fat binaries"
    if lacking:
        detail = f'fails with "no kernel image" in {len(lacking)} {share}; {lacking[0]}'
        return Verdict(gpu, architecture, "no", detail)
    compiled = [image for image in picked if image.ptx]
    source = ", ".join(map(str, sorted(set(compiled or picked))))
    if compiled:
        detail = f"runs after a JIT compile of {len(compiled)} {share}, from {source}"
        return Verdict(gpu, architecture, "jit", detail)
    return Verdict(gpu, architecture, "native", f"runs natively, from {source}")
