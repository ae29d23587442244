"""Broken builds say why, and leave earlier artifacts whole."""

import json
import signal
import subprocess
import time

import pytest

import rig

SLOW = 'genrule(name = "slow", outs = ["o"], cmd = "sleep 987; touch $@")\n'


def test_a_series_of_mistakes(project):
    first = project.build()
    wheel = project.artifact(first)

    def fails(*arguments):
        result = project.build(*arguments, code=1)
        assert result.json["status"] == "failed"
        assert json.loads((project.path / "build_output/run.json").read_text()) == result.json
        assert json.loads((wheel.parent / "run.json").read_text()) == first.json
        assert project.artifact(first) == wheel
        return result

    source = "kernels/running_max_op.cc"
    project.edit(source, "std::max", "std::min")
    wrong = fails()
    assert wrong.checks("failed") == {
        "wheel: running_max on cpu": "RunningMax output 0 has 1 at element 1, expected 3"
    }
    assert "wheel: running_max on cpu" in wrong.stderr
    assert project.artifact(wrong).parent == project.path / "build_output/failed/cpu"

    project.edit(source, "std::min(out[i - 1], in[i])", "*static_cast<volatile T*>(nullptr)")
    crashed = fails()
    assert "Segmentation fault" in crashed.checks("failed")["wheel: running_max on cpu"]
    assert "wheel: soft_threshold on cpu" in crashed.checks("passed")

    project.edit(source, "*static_cast<volatile T*>(nullptr)", "Nowhere()")
    uncompiled = fails()
    assert uncompiled.json["artifacts"] == []
    assert f"{source}:" in uncompiled.json["findings"][0]["message"]
    assert "Nowhere" in uncompiled.json["findings"][0]["message"]

    project.edit(source, "namespace {", "int Nowhere();\nnamespace {")
    unloadable = fails().checks("failed")
    assert "undefined symbol" in unloadable["wheel: load example_ops/_running_max.so"]

    assert "no such target" in fails("--target=//:whel").json["findings"][0]["message"]
    assert "--no_such" in fails("--bazel-flag=--no_such").json["findings"][0]["message"]


@pytest.mark.parametrize(("runner", "how"), [("docker", signal.SIGINT), ("host", signal.SIGTERM)])
def test_an_interrupt_stops_bazel(project, request, runner, how):
    if runner == "docker":
        request.getfixturevalue("docker")
    with (project.path / "BUILD").open("a") as file:
        file.write(SLOW)

    def is_running():
        return subprocess.run(["pgrep", "-fx", "sleep 987"], capture_output=True).returncode == 0

    command = [*rig.TFNATIVE, "build", "--json", "--target=//:slow", f"--runner={runner}"]
    options = {"cwd": project.path, "env": project.environment(), "stdout": subprocess.PIPE}
    # A suite that was started in the background would hand down an ignored SIGINT.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, **options) as process:
        while not is_running():
            assert process.poll() is None
            time.sleep(0.1)
        process.send_signal(how)
        record = json.load(process.stdout)
    assert process.returncode == 130
    assert (record["status"], record["artifacts"]) == ("failed", [])
    assert not is_running()
    assert project.build("--target=//example_ops:built_for", f"--runner={runner}").json["artifacts"]
