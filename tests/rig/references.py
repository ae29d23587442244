"""What the usual tools say about an artifact, and real inputs to ask them about."""

import json
import os
import re
import sys
import sysconfig

import pytest

import rig
from tfnative.toolchain import conda, lock

KERNEL = "__global__ void NAME(float* x) { x[threadIdx.x] *= 2; }\n"


def download(folder, requirement, platform):
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    options = ["--python-version=3.11", f"--platform={platform}", f"--dest={folder / 'download'}"]
    rig.output(*command, *options, requirement)
    (wheel,) = (folder / "download").iterdir()
    return wheel


def auditwheel_tag(wheel):
    return json.loads(python("auditwheel", "show", "--json", wheel))["overall_tag"]


def python(module, *arguments):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return rig.output(sys.executable, "-m", module, *arguments, env=os.environ | {"PATH": path})


def component(home, name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TFNATIVE_HOME", str(home))
        conda.install([lock.component(name)])
        return lock.component(name).prefix


def cuobjdump(home, *paths, release="12.8"):
    """The architectures, in the form of `audit --json`."""
    tool = component(home, f"cuda-{release}") / "bin/cuobjdump"
    found = {"elf": set(), "ptx": set()}
    for path in paths:
        text = rig.output(tool, "--all-fatbin", path)
        for kind, architecture in re.findall(r"Fatbin (elf|ptx) code:\n=+\narch = sm_(\w+)", text):
            found[kind].add(architecture)
    return {
        "sass": {f"sm_{a}" for a in found["elf"]},
        "ptx": {f"compute_{a}" for a in found["ptx"]},
    }


def architectures(result):
    return {kind: set(result.json["gpus"][kind]) for kind in ("sass", "ptx")}


def verdicts(result):
    return {verdict["gpu"]: verdict["runs"] for verdict in result.json["gpus"]["verdicts"]}


def cuda_library(home, folder, compiler, release, targets, *flags):
    """A shared library with one kernel. A `compute_` target adds PTX to the machine code."""
    rig.program("g++", "g++")
    cuda = component(home, f"cuda-{release}")
    root = cuda / "targets/x86_64-linux"
    (folder / "k.cu").write_text(KERNEL)
    if compiler == "nvcc":
        command = [cuda / "bin/nvcc", f"-I{root}/include", "-Xcompiler=-fPIC"]
        for kind, _, number in (target.partition("_") for target in targets):
            command.append(f"-gencode=arch=compute_{number},code=[sm_{number},{kind}_{number}]")
    else:
        command = [component(home, "clang") / "bin/clang++-20", f"--cuda-path={root}", "-fPIC"]
        command += ["-std=c++17", "-Wno-unknown-cuda-version", "--no-cuda-include-ptx=all"]
        for kind, _, number in (target.partition("_") for target in targets):
            command.append(f"--cuda-gpu-arch=sm_{number}")
            command += [f"--cuda-include-ptx=sm_{number}"] * (kind == "compute")
    env = os.environ | {"PATH": os.pathsep.join([str(cuda / "bin"), os.environ["PATH"]])}
    rig.output(*command, *flags, "-c", "k.cu", cwd=folder, env=env)
    rig.output("g++", "-shared", "k.o", "-o", "k.so", cwd=folder)
    return folder / "k.so"


def check_installs(wheel, folder, code=None):
    """It passes twine, installs with pip and with uv, and then runs this code."""
    assert "PASSED" in python("twine", "--no-color", "check", wheel)
    for name, installer in {
        "pip": ["pip", "install", "--no-compile"],
        "uv": ["uv", "pip", "install", "--no-cache", f"--python={sys.executable}"],
    }.items():
        python(*installer, "--no-deps", "--no-index", f"--target={folder / name}", wheel)
        assert list((folder / name).glob("*.dist-info/RECORD"))
        if code:
            rig.output(sys.executable, "-c", code, cwd=folder / name)


def check_c_programs(archive, folder):
    """Programs build against the C archive in each usual way, and run. Returns their output."""
    root = folder / "tensorflow"
    root.mkdir()
    rig.output("tar", "xzf", archive, "-C", root)
    (folder / "main.c").write_text(
        '#include <stdio.h>\n#include "tensorflow/c/c_api.h"\n'
        '#include "tensorflow/c/eager/c_api.h"\n'
        "int main(void) {\n"
        "  TF_Status* status = TF_NewStatus();\n"
        '  TFE_NewOp(TFE_NewContext(TFE_NewContextOptions(), status), "MatMul", status);\n'
        "  puts(TF_Version());\n  return TF_GetCode(status);\n}\n"
    )
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(main C)\n"
        "find_package(TensorFlow 2.12 REQUIRED)\nadd_executable(by_cmake main.c)\n"
        "target_link_libraries(by_cmake tensorflow::tensorflow)\n"
    )
    gcc, cmake = rig.program("gcc", "gcc"), rig.program("cmake", "cmake")
    env = os.environ | {"PKG_CONFIG_PATH": str(root / "lib/pkgconfig")}
    query = [rig.program("pkg-config", "pkg-config"), "--cflags", "--libs", "tensorflow"]
    rig.output(gcc, "main.c", *rig.output(*query, env=env).split(), "-o", "by_pc", cwd=folder)
    plain = [f"-I{root}/include", f"-L{root}/lib", f"-Wl,--as-needed,-rpath,{root}/lib"]
    rig.output(gcc, "main.c", *plain, "-ltensorflow", "-o", "by_name", cwd=folder)
    rig.output(cmake, ".", f"-DCMAKE_PREFIX_PATH={root}", cwd=folder)
    rig.output(cmake, "--build", ".", cwd=folder)
    for header in ("kernels.h", "ops.h", "c_api_experimental.h", "eager/c_api_experimental.h"):
        source = f'#include "tensorflow/c/{header}"'
        rig.output("g++", "-fsyntax-only", f"-I{root}/include", "-xc++", "-", input=source)
    load = f"import ctypes; ctypes.CDLL('{root}/lib/libtensorflow.so.2').TF_NewStatus()"
    rig.output(sys.executable, "-c", load)
    return {rig.output(folder / name).strip() for name in ("by_pc", "by_name", "by_cmake")}
