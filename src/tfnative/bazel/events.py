"""The Outcome of a Bazel command, read from its Build Event Protocol file."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec
from msgspec import Struct, field

from tfnative.core.record import Actions


class Failure(Struct, frozen=True):
    summary: str
    output: str = ""
    """What the failed tool printed."""


class Test(Struct):
    tags: list[str] = []
    status: str = ""
    """Bazel's word for it; empty if the test did not run."""


class Outcome(Struct):
    exit_code: int
    actions: Actions = field(default_factory=Actions)
    outputs: dict[str, Path] = {}
    """The files of the requested targets, by their path in the workspace."""
    built: list[str] = []
    tests: dict[str, Test] = {}
    failures: list[Failure] = []


def _text(value: str) -> str:
    """Bazel reports each byte of a name as one Latin-1 character."""
    return re.sub("[\x80-\xff]+", lambda run: os.fsdecode(run[0].encode("latin-1")), value)


def _path(uri: str) -> Path:
    return Path(_text(unquote(uri.removeprefix("file://"))))


def read(path: Path, exit_code: int) -> Outcome:
    """An rc error leaves no file, and a killed Bazel half a line: both give what there is."""
    outcome = Outcome(exit_code)
    if not path.exists():
        return outcome
    root = Path()
    sets: dict[str, dict[str, Any]] = {}
    wanted: list[str] = []
    with path.open("rb") as file:
        for line in file:
            if not line.endswith(b"\n"):
                break
            if line.startswith(b'{"id":{"progress"'):
                continue
            event = msgspec.json.decode(line)
            ((kind, key),) = event["id"].items()
            if "aborted" in event:
                if event["aborted"].get("reason") in ("LOADING_FAILURE", "ANALYSIS_FAILURE"):
                    _note(outcome, event["aborted"].get("description", ""))
            elif kind == "workspace":
                root = Path(_text(event["workspaceInfo"]["localExecRoot"]))
            elif kind == "namedSet":
                sets[key["id"]] = event["namedSetOfFiles"]
            elif kind == "targetCompleted":
                if event["completed"].get("success"):
                    outcome.built.append(key["label"].lstrip("@"))
                for group in event["completed"].get("outputGroup", []):
                    if group["name"] == "default":
                        wanted += [file_set["id"] for file_set in group.get("fileSets", [])]
            elif kind == "targetConfigured" and "testSize" in event["configured"]:
                outcome.tests[key["label"]] = Test(event["configured"].get("tag", []))
            elif kind == "testSummary":
                status = event["testSummary"].get("overallStatus", "")
                outcome.tests.setdefault(key["label"], Test()).status = status
            elif kind == "actionCompleted" and not event["action"].get("success"):
                outcome.failures.append(_failed_action(event["action"]))
            elif kind == "buildMetrics":
                outcome.actions = _actions(event["buildMetrics"].get("actionSummary", {}))
    for entry in _files(sets, wanted):
        name = _text(entry["name"])
        # A generated file's URI may name a remote cache. A source file has only its URI.
        generated = root.joinpath(*entry.get("pathPrefix", []), name)
        outcome.outputs[name] = generated if "pathPrefix" in entry else _path(entry["uri"])
    return outcome


def _note(outcome: Outcome, description: str) -> None:
    if description and (failure := Failure(_text(description))) not in outcome.failures:
        outcome.failures.append(failure)


def _files(sets: dict[str, dict[str, Any]], wanted: list[str]) -> Iterator[dict[str, Any]]:
    while wanted:
        file_set = sets.pop(wanted.pop(), {})
        yield from file_set.get("files", [])
        wanted += [inner["id"] for inner in file_set.get("fileSets", [])]


def _failed_action(action: dict[str, Any]) -> Failure:
    output = ""
    uri = action.get("stderr", {}).get("uri", "")
    log = _path(uri)
    if uri.startswith("file://") and log.is_file():
        with log.open(errors="replace") as file:
            output = file.read(1 << 20)
    return Failure(f"{action.get('type', 'An action')} of {action.get('label')} failed", output)


def _actions(summary: dict[str, Any]) -> Actions:
    counts = {row["name"]: row.get("count", 0) for row in summary.get("runnerCount", [])}
    cached = sum(count for name, count in counts.items() if name.endswith("cache hit"))
    return Actions(counts.get("total", 0) - counts.get("internal", 0) - cached, cached)
