"""Real releases of Bazel and TensorFlow, for the stand-ins."""

import asyncio
import hashlib
import os
import shlex
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import rig
from dev import lock
from rig import servers, standin
from tfnative.toolchain import conda, pip


def bazel(home, version):
    """Install conda-forge's build of a Bazel release. Returns its folder, program and Java."""
    java = "openjdk=21" if version.startswith("7") else "openjdk=11"
    wanted = lock.Wanted((f"bazel={version}", java, "patchelf"), ("font*", "xorg-*"))
    component = asyncio.run(lock.resolve(f"test-bazel-{version}", wanted))
    with mock.patch.dict(os.environ, TFNATIVE_HOME=str(home)):
        conda.install([component])
        prefix = component.prefix
    java_home = prefix / "lib/jvm" if (prefix / "lib/jvm").exists() else prefix
    return str(prefix), str(prefix / "bin/bazel-real"), str(java_home)


@contextmanager
def bazelisk_mirror(folder, home, version):
    """Serves, under Bazelisk's names, a script that starts that Bazel. Yields the variables."""
    prefix, program, java = map(shlex.quote, bazel(home, version))
    # Bazel 5 writes to its install base, and toolchains are mounted read-only.
    script = f"""#!/bin/sh
[ -e "$HOME/lib" ] || {{ cp -a {prefix}/install "$HOME" && ln -s {prefix}/lib "$HOME"; }}
exec {program} --install_base="$HOME/install" --server_javabase={java} "$@"
"""
    name = f"bazel-{version}-linux-x86_64"
    (folder / version).mkdir(parents=True)
    (folder / version / name).write_text(script)
    digest = hashlib.sha256(script.encode()).hexdigest()
    (folder / version / f"{name}.sha256").write_text(f"{digest}  {name}\n")
    port = servers.free_port()
    command = [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", folder, str(port)]
    with servers.serving(command, port, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        yield {"BAZELISK_BASE_URL": f"http://127.0.0.1:{port}"}


def stock(checkout, era, distribution="tensorflow-cpu", archive=True):
    """Put a released wheel, and the C library made from it, where the stand-in copies them from."""
    folder = checkout.path / "released"
    folder.mkdir()
    requirement = f"{distribution}=={standin.ERAS[era].version}"
    (wheel,) = pip.download([requirement], "x86_64", "3.11", folder)
    if archive:
        checkout.run("libtensorflow", wheel, "--out", folder)


def snapshot(checkout):
    listing = ["find", checkout.path, "-name", "build_output", "-prune", "-o", "-not", "-type", "d"]
    return rig.output(*listing, "-printf", "%p %s %T@\n")


def build_and_check(checkout, era):
    stock(checkout, era)
    (checkout.path / "tools").mkdir()
    (checkout.path / "tools/python_bin_path.sh").write_text("PYTHON_BIN_PATH=/stale\n")
    before = snapshot(checkout)
    selection = ["--python=3.11", f"--image={standin.IMAGE}", "--artifact=wheel,libtensorflow"]
    result = checkout.build(*selection)
    assert result.json["runner"] == "docker"
    names = {
        a["kind"]: checkout.artifact(result, i).name for i, a in enumerate(result.json["artifacts"])
    }
    assert names["wheel"].startswith(
        f"tensorflow_cpu-{standin.ERAS[era].version}-cp311-cp311-manyl"
    )
    assert names["libtensorflow"].endswith("-cpu-linux-x86_64.tar.gz")
    for kind in names:
        assert sum(name.startswith(f"{kind}: ") for name in result.checks("passed")) >= 20
    assert snapshot(checkout) == before
