"""Runs `smoke` on released wheels, and compiles libraries against them."""

import re
from dataclasses import dataclass
from pathlib import Path

import rig
from tfnative.smoke import sources
from tfnative.toolchain import pip

CHECKS = [f"{area.name}.{name}" for area in sources.areas() for name in area.checks]
ALWAYS_SKIPPED = {"device.second_load", "gpu.equals_cpu"}


def download(requirement, folder, machine="x86_64"):
    folder.mkdir(exist_ok=True)
    (wheel,) = pip.download([requirement], machine, "3.11", folder)
    return wheel


def smoke(folder, *arguments, **options):
    return folder.run("smoke", "--json", *arguments, **options)


def findings(result):
    return {finding["id"]: finding["message"] for finding in result.json["findings"]}


def assert_passes(result, version, skipped=()):
    """A machine with a GPU, or a release with a cache of plugins, skips less."""
    assert result.json["tensorflow_version"] == version
    assert set(skipped) <= set(result.checks("skipped")) <= {*skipped, *ALWAYS_SKIPPED}
    assert {*result.checks("passed"), *result.checks("skipped")} == {"load", *CHECKS}
    assert len(result.checks("passed")) >= 25


@dataclass
class Release:
    wheel: Path
    folder: Path
    """With include/ and lib/."""
    tools: Path
    """gcc's bin/."""

    def compile(self, target, source, *flags):
        """A shared library from C++ text, with the C++ library inside as projects have it."""
        target.parent.mkdir(parents=True, exist_ok=True)
        command = [next(self.tools.glob("*-g++")), "-std=gnu++17", "-w", "-shared", "-fPIC"]
        command += ["-isystem", self.folder / "include", "-o", target, "-xc++", "-", "-xnone"]
        command += ["-static-libstdc++", "-Wl,--exclude-libs,ALL", *flags]
        rig.output(*command, input=source)
        return target

    def linked(self, folder):
        """A folder of links to its parts, which a test may then replace."""
        (folder / "lib").mkdir(parents=True)
        (folder / "include").symlink_to(self.folder / "include")
        for library in self.folder.glob("lib/*.so.2"):
            (folder / "lib" / library.name).symlink_to(library)
        return folder

    def shimmed(self, folder, *faults):
        lib = self.linked(folder) / "lib"
        # Linking against a stand-in records the same need, in a hundredth of the time.
        real = self.compile(folder / "stand-in", "", "-Wl,-soname,libtensorflow_cc.so.2")
        source = (Path(__file__).parent / "c/shim.cc").read_text()
        flags = [f'-DFAULTS="{" ".join(faults)}"', "-Wl,--no-as-needed", real, "-ldl"]
        self.compile(lib / "libtensorflow.so", source, *flags)
        return folder


def plugin_source(name, *replacements):
    """One of the suite's own plugins, standing in for a user's."""
    text = (sources.FOLDER / "plugins" / f"{name}.cc").read_text()
    for old, new in replacements:
        text, count = re.subn(old, new, text)
        assert count
    return text
