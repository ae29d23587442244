"""`build` on the bundled project, beside bare Bazel and a container for each build."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.harness import TFNATIVE, header, measure, project, row

BUILD = [*TFNATIVE, "build", "--config=cuda"]


def edit_kernel(folder: Path) -> None:
    with (folder / "kernels/soft_threshold_gpu.cu").open("a") as file:
        file.write(f"int edit_{time.time_ns()} = 1;\n")


def main() -> None:
    header()
    with project() as folder:
        floor = measure([sys.executable, "-c", "import invoke"], cwd=folder, runs=15)
        for arguments in (["--help"], ["bazelrc"], ["build", "--dry-run"]):
            ours = measure([*TFNATIVE, *arguments], cwd=folder, runs=15)
            row(f"`{' '.join(arguments)}`", ours, "importing invoke", floor)

        plan = json.loads(subprocess.check_output([*BUILD, "--dry-run", "--json"], cwd=folder))
        bazel = [word for word in plan["commands"][0] if "build_event" not in word]
        cold = ["docker", "run", "--rm", "--init", "--network=host", f"--workdir={folder}"]
        cold += [f"--user={os.getuid()}:{os.getgid()}", "--env=USER=u", "--env=HOME=/tmp"]
        cold += [f"--volume={mount['path']}:{mount['path']}" for mount in plan["mounts"]]
        cold += [plan["image"], *(re.sub("^(--output_base=).*", r"\1/tmp/out", w) for w in bazel)]

        ours_in = {}
        for runner in ("docker", "host"):
            command = [*BUILD, f"--runner={runner}"]
            measure(command, cwd=folder, runs=3)
            unchanged = measure(command, cwd=folder, runs=9)
            edited = measure(command, cwd=folder, before=lambda: edit_kernel(folder))
            ours_in[runner] = unchanged, edited
        measure(bazel, cwd=folder, runs=3)
        bare = measure(bazel, cwd=folder, runs=9)
        for runner, (unchanged, _) in ours_in.items():
            row(f"nothing changed, {runner}", unchanged, "`bazel build`, warm server", bare)
        against = "`docker run --rm ... bazel build`, same disk cache"
        row(
            "nothing changed, docker",
            ours_in["docker"][0],
            against,
            measure(cold, cwd=folder, runs=3),
        )
        theirs = measure(cold, cwd=folder, runs=3, before=lambda: edit_kernel(folder))
        row("one CUDA file edited, docker", ours_in["docker"][1], against, theirs)


if __name__ == "__main__":
    main()
