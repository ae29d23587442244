"""`test`: the workspace's Bazel tests."""

import shlex

from tfnative.bazel.events import Test
from tfnative.core import gpus
from tfnative.core.errors import Failed
from tfnative.core.record import Check
from tfnative.plan.cache import Headers
from tfnative.plan.plan import GPU_TAG, Plan
from tfnative.runner import emulator
from tfnative.runner.choose import choose
from tfnative.workflow.session import Run, announce, bazel, session


def test(plan: Plan, headers: Headers) -> Run:
    announce("Testing", plan)
    runner = choose(plan.place)
    run = Run(plan, runner)
    with run.attempt(), session(plan, runner, headers):
        no_gpu = gpus.why_not_runnable(plan.gpus) or runner.hides_gpus
        no_emulator = emulator.why_not_runnable(plan.toolchain.machine, runner.name)
        flags = []
        if no_emulator:
            flags.append("--test_size_filters=-small,-medium,-large,-enormous")
        elif plan.toolchain.machine != "x86_64":
            flags.append(f"--run_under={shlex.join(emulator.launcher(plan.toolchain.machine))}")
        if no_gpu:
            flags.append(_without_gpu_tests(plan))
        for command in plan.commands:
            at = command.index("--")
            tests = bazel(runner, [*command[:at], *flags, *command[at:]], run.record).tests
            for label, result in sorted(tests.items()):
                reason = no_emulator or (no_gpu if GPU_TAG in result.tags else "")
                run.record.checks.append(_verdict(label, result, reason))
        if not run.record.checks:
            message = f"{' '.join(plan.targets)} holds no tests."
            raise Failed("no-tests", message, "Name tests with --target, or under `targets: test`.")
        run.require_checks("Their output is above.")
    return run


def _without_gpu_tests(plan: Plan) -> str:
    """Bazel keeps only the last filter, so this one repeats the user's."""
    earlier = [flag for flag in plan.flags if flag.startswith("--test_tag_filters=")]
    tags = earlier[-1].partition("=")[2].split(",") if earlier else []
    return f"--test_tag_filters={','.join([*filter(None, tags), f'-{GPU_TAG}'])}"


def _verdict(label: str, result: Test, reason: str) -> Check:
    if result.status in ("", "NO_STATUS"):
        return Check(label, "skipped", reason or "filtered out, or not for this config")
    if result.status == "PASSED":
        return Check(label, "passed")
    return Check(label, "passed" if result.status == "FLAKY" else "failed", result.status.lower())
