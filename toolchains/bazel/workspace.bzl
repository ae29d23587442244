"""What a project's WORKSPACE file calls, as its last line."""

def _stand_in_impl(ctx):
    here = ctx.path(Label("//:workspace.bzl")).dirname
    for entry in here.get_child("stand_ins", ctx.name).readdir():
        ctx.symlink(entry, entry.basename)

_stand_in = repository_rule(_stand_in_impl)

def tfnative_workspace():
    """Keeps the build off the network. A repository that the project has declared is left alone."""

    # Bazel wants these for any C++ build, only to load a few names from them.
    for name in ["bazel_skylib", "local_jdk", "rules_cc", "rules_license", "rules_python"]:
        if not native.existing_rule(name):
            _stand_in(name = name)
