load("@tfnative//:defs.bzl", "TENSORFLOW_VERSION", "op_library")

package(default_visibility = ["//visibility:public"])

op_library(
    name = "_soft_threshold.so",
    deps = ["//kernels:soft_threshold_op"],
)

op_library(
    name = "_running_max.so",
    deps = ["//kernels:running_max_op"],
)

filegroup(
    name = "libraries",
    srcs = [
        ":_running_max.so",
        ":_soft_threshold.so",
    ],
)

genrule(
    name = "built_for",
    outs = ["_built_for.py"],
    cmd = "echo 'TENSORFLOW = \"%s\"' > $@" % TENSORFLOW_VERSION,
)

filegroup(
    name = "example_ops",
    srcs = glob(["*.py"]) + [
        ":built_for",
        ":libraries",
    ],
)
