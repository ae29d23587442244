cc_binary(
    name = "_ops.so",
    srcs = [
        "soft_threshold.h",
        "soft_threshold_op.cc",
    ],
    copts = [
        "-std=c++11",
        "-D_GLIBCXX_USE_CXX11_ABI=0",
    ],
    linkshared = 1,
    deps = [
        "@local_config_tf//:libtensorflow_framework",
        "@local_config_tf//:tf_header_lib",
    ],
)

py_library(
    name = "kernels",
    srcs = ["__init__.py"],
    data = [":_ops.so"],
    visibility = ["//visibility:public"],
)
