"""A plan made ready to run, and Bazel commands run in it."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import msgspec

import tfnative
from tfnative.bazel import events, rc
from tfnative.bazel.console import Console
from tfnative.bazel.events import Outcome
from tfnative.core import display, files, paths
from tfnative.core.errors import Failed, Finding, MachineLacks, TfnativeError, explain
from tfnative.core.record import Actions, RunRecord, describe_failures
from tfnative.plan import limits
from tfnative.plan.cache import Headers
from tfnative.plan.plan import Plan, Step
from tfnative.runner import certificates, locale
from tfnative.runner.base import Runner
from tfnative.runner.choose import choose

_TESTS_FAILED, _NO_TESTS = 3, 4


class Run:
    """The record of a run in progress, and the exit code that it has earned."""

    def __init__(self, plan: Plan) -> None:
        self.exit_code = 0
        self.record = RunRecord(
            tfnative=tfnative.__version__,
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            workspace=plan.workspace,
            configs=plan.selection.names,
            gpus=tuple(map(str, plan.gpus)),
            runner=plan.place.runner,
            toolchain=plan.toolchain.info,
            findings=list(plan.warnings),
        )
        self._place = plan.place
        self._started = time.monotonic()

    def choose_runner(self) -> Runner:
        runner = choose(self._place)
        self.record.runner = runner.name
        return runner

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Record how the block ends, in place of raising."""
        try:
            yield
        except (TfnativeError, OSError, KeyboardInterrupt) as cause:
            error = explain(cause)
            self.record.findings.insert(0, error.finding)
            self.exit_code = error.exit_code
        self.record.status = "failed" if self.exit_code else "passed"
        self.record.seconds = round(time.monotonic() - self._started, 2)

    def require_checks(self, fix: str) -> None:
        if failed := [check for check in self.record.checks if check.status == "failed"]:
            raise Failed("check-failed", describe_failures(failed), fix)


def announce(verb: str, plan: Plan) -> None:
    for_gpus = f" for {', '.join(map(str, plan.gpus))}" if plan.gpus else ""
    what = f"TensorFlow {plan.workspace.version}"
    if plan.tensorflow:
        what = f"the project, against {what},"
    targets = " ".join(plan.targets[:3]) + " and more" * (len(plan.targets) > 3) or "a suite"
    where, configs = paths.shown(plan.place.root), " + ".join(plan.selection.names)
    display.say(f"{verb} {targets} of {what} in {where}: {configs}{for_gpus}")
    for note in plan.notes:
        display.say(note)


@contextmanager
def session(plan: Plan, runner: Runner, headers: Headers) -> Iterator[None]:
    """Install, start and lock all that the plan needs. Credentials last as long as the block."""
    state = plan.place.state
    plan.toolchain.install()
    with files.locked(state.path, "building this workspace"):
        for folder in (state.path / "home", *(mount.path for mount in plan.place.mounts)):
            folder.mkdir(parents=True, exist_ok=True)
        files.remove_tree(state.scratch)
        state.scratch.mkdir(mode=0o700)
        try:
            for path, text in {state.bazelrc: rc.render(plan.bazelrc), **plan.files}.items():
                path.write_text(text, errors="surrogateescape")
            if plan.place.certificates:
                certificates.provide(
                    plan.place.certificates, state.certificates(plan.place.certificates)
                )
            if headers:
                answer = msgspec.json.encode({"headers": headers})
                files.write(state.credential_helper.with_suffix(".json"), answer, 0o600)
                files.write(state.credential_helper, b'#!/bin/sh\nexec cat "$0.json"\n', 0o700)
            runner.start()
            locale.provide(runner)
            yield
        finally:
            files.remove_tree(state.scratch)


def _engine_flags(plan: Plan, runner: Runner) -> list[str]:
    """What a plan cannot know without the engine: the image's digest, and lower limits."""
    flags = []
    if plan.keyed_by_image:
        digest = (runner.image or "").rpartition(":")[2]
        flags.append(f"--remote_default_exec_properties=cache-silo-image={digest}")
    if plan.limits:
        _, output = runner.capture(
            ["/bin/sh", "-c", 'nproc; grep -sHm1 "" "$@"', "sh", *limits.FILES]
        )
        cores, *lines = output.splitlines()
        inside = limits.parse(int(cores), dict(line.split(":", 1) for line in lines))
        is_chosen = rc.value(plan.flags, "--jobs=") != str(plan.limits.jobs)
        if inside.jobs < plan.limits.jobs and not is_chosen:
            display.say(
                f"The container has {cores} cores and {inside.megabytes} MB: {inside.jobs} jobs."
            )
            flags += inside.flags(plan.toolchain.info.components["bazel"])
    return flags


def bazel(
    plan: Plan, runner: Runner, step: Step, record: RunRecord, *flags: str, may_fail: bool = False
) -> Outcome:
    """Run one of the plan's steps. Failed tests are the caller's to report."""
    state = runner.place.state
    command = plan.command(step, *_engine_flags(plan, runner), *flags)
    record.image = runner.image
    with state.log.open("w") as log, display.step("Bazel") as progress:
        console = Console(progress, log)
        code = runner.run(command, console)
    outcome = events.read(state.events, code)
    state.events.unlink(missing_ok=True)
    record.actions = Actions(
        record.actions.executed + outcome.actions.executed,
        record.actions.cached + outcome.actions.cached,
    )
    if console.cache_trouble:
        message = f"The remote cache did not work. {console.cache_trouble}"
        fix = "Check its URL and credentials, and that it is running."
        record.findings.append(Finding("cache-unavailable", "warning", message, fix))
    if code not in (0, _TESTS_FAILED, _NO_TESTS) and not (may_fail and code == 1):
        raise _failure(outcome, console.first_error, f"The whole log is {paths.shown(state.log)}")
    return outcome


def _failure(outcome: Outcome, first_error: str, see_log: str) -> TfnativeError:
    message = first_error or f"Bazel exited with code {outcome.exit_code}."
    if failure := next((failure for failure in outcome.failures if failure.output), None):
        lines = failure.output.splitlines()
        start = next((i for i, line in enumerate(lines) if re.search(r"\berror\b", line)), 0)
        message = "\n".join([f"{failure.summary}:", *(line[:400] for line in lines[start:][:8])])
    elif outcome.failures and not first_error:
        message = outcome.failures[0].summary
    if "No space left on device" in message:
        return MachineLacks("disk-full", message, "Free space, or move TFNATIVE_HOME.")
    return Failed("build-failed", message, f"Correct that and build again. {see_log}")
