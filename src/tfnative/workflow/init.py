"""`init`: a copy of the bundled project."""

import shutil
from pathlib import Path

from tfnative.core import paths
from tfnative.core.errors import BadInput


def init(folder: Path) -> None:
    example = paths.data("examples") / "ops"
    generated = shutil.ignore_patterns("__pycache__", "build_output", "bazel-*")
    names = [path.name for path in example.iterdir()]
    taken = [name for name in set(names) - generated(example, names) if (folder / name).exists()]
    if taken or folder.is_file():
        problem = f"already has {', '.join(sorted(taken))}" if taken else "is a file"
        raise BadInput("init-exists", f"{folder} {problem}.", "Name a new or empty folder.")
    shutil.copytree(
        example, folder, ignore=generated, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
