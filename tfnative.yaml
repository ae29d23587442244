# `build` in this checkout builds the bundled project.
source: examples/ops
