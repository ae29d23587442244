_BUILD = """
package(default_visibility = ["//visibility:public"])
cc_library(name = "tf_header_lib", hdrs = glob(["include/**"]), includes = ["include"])
cc_library(name = "libtensorflow_framework", srcs = ["libtensorflow_framework.so"])
"""

def _impl(ctx):
    env = ctx.os.environ
    ctx.symlink(env["TF_HEADER_DIR"], "include")
    ctx.symlink(env["TF_SHARED_LIBRARY_DIR"] + "/" + env["TF_SHARED_LIBRARY_NAME"], "libtensorflow_framework.so")
    ctx.file("BUILD", _BUILD)

tf_configure = repository_rule(_impl, environ = ["TF_HEADER_DIR", "TF_SHARED_LIBRARY_DIR", "TF_SHARED_LIBRARY_NAME"])
