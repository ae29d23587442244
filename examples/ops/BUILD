load("@tfnative//:defs.bzl", "op_wheel")

op_wheel(
    name = "wheel",
    srcs = ["//example_ops"],
    distribution = "example-ops",
    summary = "Custom TensorFlow ops",
    version = "0.1.0",
)
