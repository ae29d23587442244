import json

from hypothesis import given
from hypothesis import strategies as st

from tfnative.bazel import events
from tfnative.core.record import Actions
from tfnative.runner.base import feed_lines

COUNTS = {"total": 12, "internal": 5, "disk cache hit": 2, "remote cache hit": 1, "local": 4}
EVENTS = [
    {"id": {"workspace": {}}, "workspaceInfo": {"localExecRoot": "/hÃ¶me"}},
    {
        "id": {"namedSet": {"id": "0"}},
        "namedSetOfFiles": {"files": [{"name": "a", "pathPrefix": ["o"]}]},
    },
    {"id": {"namedSet": {"id": "1"}}, "namedSetOfFiles": {"fileSets": [{"id": "0"}]}},
    {"id": {"namedSet": {"id": "2"}}, "namedSetOfFiles": {"files": [{"name": "unwanted"}]}},
    {
        "id": {"targetCompleted": {}},
        "completed": {"outputGroup": [{"name": "default", "fileSets": [{"id": "1"}]}]},
    },
    {
        "id": {"buildMetrics": {}},
        "buildMetrics": {
            "actionSummary": {"runnerCount": [{"name": n, "count": c} for n, c in COUNTS.items()]}
        },
    },
]
STREAM = "".join(json.dumps(event) + "\n" for event in EVENTS).encode()


def test_outputs_and_counts(tmp_path):
    (tmp_path / "events").write_bytes(STREAM)
    outcome = events.read(tmp_path / "events", 0)
    assert {name: str(path) for name, path in outcome.outputs.items()} == {"a": "/höme/o/a"}
    assert outcome.actions == Actions(executed=4, cached=3)


@given(st.integers(0, len(STREAM) - 1))
def test_a_stream_cut_anywhere_gives_what_it_has(tmp_path, size):
    (tmp_path / "events").write_bytes(STREAM[:size])
    outcome = events.read(tmp_path / "events", 37)
    assert list(outcome.outputs) == ["a"] * (STREAM[:size].count(b"\n") == 5)


@given(st.lists(st.text("aé日 ", min_size=1)), st.integers(1, 7))
def test_output_cut_anywhere_gives_whole_lines(lines, size):
    data, seen = "\n".join(lines).encode(), []
    feed_lines((data[at : at + size] for at in range(0, len(data), size)), seen.append)
    assert seen == lines
