"""A plan made ready to run, and Bazel commands run in it."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

import msgspec

import tfnative
from tfnative.bazel import events, rc
from tfnative.bazel.console import Console
from tfnative.bazel.events import Outcome
from tfnative.core import display, files, paths
from tfnative.core.errors import Failed, Finding, MachineLacks, TfnativeError, explain
from tfnative.core.record import Actions, RunRecord
from tfnative.plan.cache import Headers
from tfnative.plan.plan import Plan
from tfnative.runner import locale
from tfnative.runner.base import Runner

_TESTS_FAILED, _NO_TESTS = 3, 4


class Run:
    """The record of a run in progress, and the exit code that it has earned."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.exit_code = 0
        self.record = RunRecord(
            tfnative=tfnative.__version__,
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            workspace=plan.workspace,
            configs=plan.selection.names,
            gpus=tuple(map(str, plan.gpus)),
            runner=runner.name,
            toolchain=plan.toolchain.info,
        )
        self._started = time.monotonic()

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
            listing = "\n".join(f"{check.name}: {check.detail}" for check in failed[:20])
            raise Failed("check-failed", f"Failed: {listing}", fix)


def announce(verb: str, plan: Plan) -> None:
    for_gpus = f" for {', '.join(map(str, plan.gpus))}" if plan.gpus else ""
    display.say(
        f"{verb} {' '.join(plan.targets)} of the project in {paths.shown(plan.place.root)}: "
        f"{' + '.join(plan.selection.names)}{for_gpus}, against TensorFlow {plan.workspace.version}"
    )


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
            state.bazelrc.write_text(rc.render(plan.bazelrc), errors="surrogateescape")
            if headers:
                answer = msgspec.json.encode({"headers": headers})
                files.write(state.credential_helper.with_suffix(".json"), answer, 0o600)
                files.write(state.credential_helper, b'#!/bin/sh\nexec cat "$0.json"\n', 0o700)
            runner.start()
            locale.provide(runner)
            yield
        finally:
            files.remove_tree(state.scratch)


def bazel(runner: Runner, command: Sequence[str], record: RunRecord) -> Outcome:
    """Run one of the plan's commands. Failed tests are the caller's to report."""
    state = runner.place.state
    record.image = runner.image
    with state.log.open("w") as log, display.step("Bazel") as step:
        console = Console(step, log)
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
    if code not in (0, _TESTS_FAILED, _NO_TESTS):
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
