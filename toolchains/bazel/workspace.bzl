"""What a project's WORKSPACE file calls, as its last line."""

def _native(rules):
    return "".join(["def %s(**kwargs):\n    native.%s(**kwargs)\n" % (rule, rule) for rule in rules.split(" ")])

_NO_JDK = """[
    toolchain(name = name, toolchain = ":none", toolchain_type = ":none")
    for name in ["runtime_toolchain_definition", "bootstrap_runtime_toolchain_definition"]
]
toolchain_type(name = "none")
"""

# Bazel wants these for any C++ build, only to load a few names from them.
_STAND_INS = {
    "bazel_skylib": {"BUILD": "", "bzl_library.bzl": "def bzl_library(**_):\n    pass\n"},
    "local_jdk": {"BUILD": _NO_JDK},
    "rules_cc": {
        "cc/BUILD": "",
        "cc/defs.bzl": _native("cc_binary cc_import cc_library cc_test cc_toolchain cc_toolchain_suite"),
    },
    "rules_license": {"rules/BUILD": "", "rules/license.bzl": "def license(name, **_):\n    native.filegroup(name = name)\n"},
    "rules_python": {
        "python/BUILD": "",
        "python/defs.bzl": _native("py_binary py_library py_runtime py_test") + "def py_runtime_pair(**_):\n    pass\n",
    },
}

def _stand_in_impl(ctx):
    ctx.file("WORKSPACE")
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_stand_in = repository_rule(_stand_in_impl, attrs = {"files": attr.string_dict()})

def tfnative_workspace():
    """Keeps the build off the network. A repository that the project has declared is left alone."""
    for name, files in _STAND_INS.items():
        if not native.existing_rule(name):
            _stand_in(name = name, files = files)
