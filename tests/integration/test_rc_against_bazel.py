"""Our reader of rc files gives the flags that real Bazel reports."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rig
from tfnative.bazel import rc
from tfnative.core.errors import BadInput


@pytest.fixture(scope="module")
def bazel(tmp_path_factory, home):
    """Runs a command in an empty workspace, and gives its flags, or None if it refuses them."""
    folder = tmp_path_factory.mktemp("rc")
    start = rig.new_project(folder / "project", home).run("fetch", "--json").json["bazel"]
    start += ["--nosystem_rc", "--nohome_rc", f"--output_user_root={folder}/out"]
    workspace, events = folder / "workspace", folder / "events"
    workspace.mkdir()
    (workspace / "WORKSPACE").touch()

    def run(command, *arguments):
        events.unlink(missing_ok=True)
        arguments += ("--nofetch", "--noenable_bzlmod", f"--build_event_json_file={events}")
        subprocess.run([*start, command, *arguments], cwd=workspace, capture_output=True)
        lines = events.read_text().splitlines() if events.exists() else []
        return next(
            (e["optionsParsed"]["cmdLine"] for e in map(json.loads, lines) if "optionsParsed" in e),
            None,
        )

    run.workspace = workspace
    yield run
    subprocess.run([*start, "shutdown"], cwd=workspace, capture_output=True)


def ours(workspace, command, *arguments):
    try:
        return rc.Rc.of(workspace).expand(command, arguments)
    except BadInput:
        return None


VALUE = st.lists(
    st.sampled_from(["a", "b", '"x y"', "'#'", r"\#", r"'\\'", '""', "#", "\\\n", '"', "="]),
    max_size=3,
)
WORD = st.one_of(
    VALUE.map(lambda pieces: "--copt=v" + "".join(pieces)),
    st.sampled_from(["--config=a", "--config=b", "--config=linux", "--copt -O2", "-c dbg"]),
    st.just("--enable_platform_specific_config"),
)
LINE = st.one_of(
    st.tuples(
        st.sampled_from(["build", "common", "test", "always", "query", " build"]),
        st.sampled_from(["", "", ":a", ":b", ":linux"]),
        st.lists(WORD, min_size=1, max_size=3),
    ).map(lambda parts: f"{parts[0]}{parts[1]} {' '.join(parts[2])}"),
    st.sampled_from(["# note", "", "try-import %workspace%/other", "try-import gone"]),
)


@settings(max_examples=60)
@given(
    st.lists(LINE, max_size=6), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["build", "test"])
)
def test_generated_files(bazel, lines, line_end, command):
    base = ["build:a --copt=A", "common:b --copt=B"]
    (bazel.workspace / ".bazelrc").write_bytes(line_end.join([*lines, "", *base]).encode())
    (bazel.workspace / "other").write_text("build --copt=other\ntest:a --copt=other-a\n")

    def kept(flags):
        return flags and [flag for flag in flags if re.match("--(copt|compilation_mode)=", flag)]

    arguments = [command, "--config=a", "--copt=last"]
    assert kept(ours(bazel.workspace, *arguments)) == kept(bazel(*arguments))


@pytest.mark.parametrize(
    "path", os.environ.get("REAL_BAZELRCS", "").split() or [rig.ROOT / "tests/rig"]
)
def test_every_config_of_whole_files(bazel, tmp_path, path):
    """On a stand-in, or on the rc files that REAL_BAZELRCS names."""
    from rig import standin

    path = Path(path) if Path(path).is_file() else standin.write(tmp_path, "2.21") / ".bazelrc"
    # Flags that need the checkout's repositories, would reach a server, or are gone from this
    # Bazel become inert text.
    names = "@|//|google_|bes_|remote_|project_id|distinct_host|apple_bitcode|experimental_"
    inert = rf"(?<=\s)(?=--({names}))"
    text = re.sub(inert, "--test_arg=", path.read_text())
    (bazel.workspace / ".bazelrc").write_text(re.sub(r"(?m)^startup.*", "", text))
    configs = rc.Rc.of(bazel.workspace).configs("test")
    assert configs

    def canonical(flags):
        """Bazel reports a switch as =1 or =0."""
        for pattern, value in [
            (r"^--no(\w+)$", "0"),
            (r"^--(\w+)(=true)?$", "1"),
            (r"^--(\w+)=false$", "0"),
        ]:
            flags = [re.sub(pattern, rf"--\1={value}", flag) for flag in flags]
        return flags

    for name in sorted(configs):
        arguments = ["test", f"--config={name}"]
        mine, theirs = ours(bazel.workspace, *arguments), bazel(*arguments)
        assert (mine is None) == (theirs is None), name
        if mine:
            names = {flag.partition("=")[0] for flag in canonical(mine)}
            theirs = [flag for flag in canonical(theirs[:-3]) if flag.partition("=")[0] in names]
            assert canonical(mine) == theirs, name
