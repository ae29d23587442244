load("@tfnative//:defs.bzl", "cuda_library", "cuda_test", "if_cuda")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "soft_threshold",
    hdrs = ["soft_threshold.h"],
)

# The CUDA kernel knows nothing of TensorFlow, so it compiles quickly and is tested on its own.
cuda_library(
    name = "soft_threshold_gpu",
    srcs = ["soft_threshold_gpu.cu"],
    hdrs = ["soft_threshold_gpu.h"],
    deps = [":soft_threshold"],
)

cc_library(
    name = "soft_threshold_op",
    srcs = ["soft_threshold_op.cc"],
    deps = [
        ":soft_threshold",
        "@tfnative//:tensorflow_framework",
    ] + if_cuda([":soft_threshold_gpu"]),
    alwayslink = True,
)

cc_library(
    name = "running_max_op",
    srcs = ["running_max_op.cc"],
    deps = ["@tfnative//:tensorflow_framework"],
    alwayslink = True,
)

cc_test(
    name = "soft_threshold_test",
    size = "small",
    srcs = ["soft_threshold_test.cc"],
    deps = [":soft_threshold"],
)

cuda_test(
    name = "soft_threshold_gpu_test",
    size = "small",
    srcs = ["soft_threshold_gpu_test.cu"],
    deps = [":soft_threshold_gpu"],
)
