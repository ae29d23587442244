#!/bin/bash
set -e
target=$(readlink -f "$1")
scratch=$(mktemp -d)
rsync -aL bazel-bin/build_pip_pkg.runfiles/__main__/{setup.py,kernels} "$scratch"
cd "$scratch"
python3 setup.py bdist_wheel --dist-dir "$target"
