"""Loads an artifact's op libraries, lists their ops, and runs the project's cases on them."""

import math
import struct
from collections.abc import Iterator
from pathlib import Path

from tfnative.artifact.collect import Collected
from tfnative.core import gpus
from tfnative.core.record import Check
from tfnative.plan.plan import Plan
from tfnative.runner import emulator
from tfnative.runner.base import Runner
from tfnative.settings.file import STRUCT_CODES, SmokeCase, Tensor
from tfnative.smoke import driver


def check(plan: Plan, runner: Runner, artifact: Collected) -> list[Check]:
    libraries = artifact.libraries
    loads = {f"{artifact.kind}: load {name}": path for name, path in libraries.items()}
    runs = [
        (f"{artifact.kind}: {case.name or case.op} on {device}", case, device)
        for case in plan.smoke
        for device in case.devices
        if device == "cpu" or plan.gpus
    ]
    if reason := emulator.why_not_runnable(plan.toolchain.machine, runner.name):
        return [Check(name, "skipped", reason) for name in (*loads, *(run[0] for run in runs))]

    no_gpu = gpus.why_not_runnable(plan.gpus) or runner.hides_gpus
    skipped = [Check(name, "skipped", no_gpu) for name, _, on in runs if on == "gpu" and no_gpu]
    runs = [run for run in runs if run[2] == "cpu" or not no_gpu]
    needs_cuda = any(device == "gpu" for _, _, device in runs)
    search = [plan.toolchain.tensorflow.install_cuda_libraries()] if needs_cuda else []
    job: list[list[object]] = [["load", path] for path in loads.values()]
    job += [_arguments(case, device, list(libraries.values())) for _, case, device in runs]
    results = driver.run(plan.toolchain, runner, job, search)

    checks = []
    registered: list[str] = []
    for name, result in zip(loads, results, strict=False):
        ops = [] if result.code else op_names(bytes.fromhex(result.output))
        registered += ops
        checks.append(result.trouble(name) or Check(name, "passed", ", ".join(ops) or "no new ops"))
    for (name, case, _), result in zip(runs, results[len(loads) :], strict=True):
        if artifact.kind not in plan.artifacts and case.op not in registered:
            checks.append(Check(name, "skipped", f"these targets do not register {case.op}"))
        elif not libraries:
            checks.append(Check(name, "failed", f"the {artifact.kind} has no op library"))
        else:
            checks.append(result.trouble(name) or compare(name, case, result.output))
    covered = {case.op for _, case, _ in runs} | {case.op for case in plan.smoke if plan.gpus}
    for op in registered:
        if op not in covered:
            skipped.append(Check(f"{artifact.kind}: {op}", "skipped", "no smoke case runs it"))
    return checks + skipped


def _arguments(case: SmokeCase, device: str, libraries: list[Path]) -> list[object]:
    words: list[object] = ["op", len(libraries), *libraries, case.op, f"/device:{device.upper()}:0"]
    words.append(len(case.attrs))
    for name, values in case.attrs.items():
        words += [name, len(values), *values]
    words.append(len(case.inputs))
    for tensor in case.inputs:
        shape, _ = tensor.flat()
        words += [tensor.dtype, len(shape), *shape, tensor.packed().hex()]
    return words


def compare(name: str, case: SmokeCase, output: str) -> Check:
    lines = output.splitlines()
    if len(lines) != len(case.outputs):
        return Check(name, "failed", f"{len(lines)} outputs, expected {len(case.outputs)}")
    for index, (line, expected) in enumerate(zip(lines, case.outputs, strict=True)):
        if difference := _difference(line, expected, case.tolerance):
            return Check(name, "failed", f"{case.op} output {index} {difference}")
    count = sum(len(tensor.flat()[1]) for tensor in case.outputs)
    return Check(name, "passed", f"{count} values match")


def _difference(line: str, expected: Tensor, tolerance: float) -> str:
    dtype, *dimensions, data = line.split()
    shape, _ = expected.flat()
    if (dtype, tuple(map(int, dimensions))) != (expected.dtype, shape):
        return f"is {dtype}[{', '.join(dimensions)}], expected {expected.dtype}{list(shape)}"
    layout = f"<{math.prod(shape)}{STRUCT_CODES[dtype]}"
    actual = struct.unpack(layout, bytes.fromhex(data[1:]))
    for index, (got, wanted) in enumerate(
        zip(actual, struct.unpack(layout, expected.packed()), strict=True)
    ):
        is_close = isinstance(got, float) and (
            math.isclose(got, wanted, rel_tol=tolerance, abs_tol=tolerance)
            or (math.isnan(got) and math.isnan(wanted))
        )
        if got != wanted and not is_close:
            return f"has {got} at element {index}, expected {wanted}"
    return ""


def op_names(op_list: bytes) -> list[str]:
    """From a serialized OpList, whose field 1 holds the ops, and theirs the name."""
    return [next(_first_fields(op)).decode() for op in _first_fields(op_list)]


def _first_fields(message: bytes) -> Iterator[bytes]:
    """The values of field 1, with which a serialized message starts."""
    at = 0
    while message[at : at + 1] == b"\x0a":
        size = shift = 0
        while True:
            at += 1
            size |= (message[at] & 0x7F) << shift
            shift += 7
            if message[at] < 0x80:
                break
        yield message[at + 1 : at + 1 + size]
        at += 1 + size
