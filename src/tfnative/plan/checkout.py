"""Plans a build of TensorFlow itself, on the image and configs that the checkout's own CI uses."""

import re
import sys
from collections.abc import Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from tfnative.bazel import rc
from tfnative.bazel.rc import Line
from tfnative.checkout import official, tfci
from tfnative.checkout.knowledge import knowledge
from tfnative.checkout.official import CROSS, Official
from tfnative.checkout.probe import CONFIGURE_RC, Checkout
from tfnative.core import paths, versions
from tfnative.core.errors import BadInput, Finding, suggest
from tfnative.core.record import WorkspaceInfo
from tfnative.plan import checkout_cuda, checkout_host, checkout_steps, common, configs, limits
from tfnative.plan.cache import Cache
from tfnative.plan.configs import Selection
from tfnative.plan.place import Image, Mount, Place
from tfnative.plan.plan import Plan
from tfnative.settings.resolve import Settings
from tfnative.toolchain import bazelisk

_PUBLIC_CACHE = "tf_public_cache"
_STALE_CONFIGURE = Finding(
    "stale-configure",
    "warning",
    f"{CONFIGURE_RC} is left from a run of ./configure. This build does not read it.",
    "Delete it, and pass what you still want from it as options.",
)


def plan(settings: Settings, cache: Cache, command: str) -> Plan:
    options = settings.options
    checkout = Checkout(settings.root)
    common.refuse_flags(settings, ["tensorflow"], "on TensorFlow itself", "Use --ref.")
    out = common.out(settings)
    if out.resolve().is_relative_to(settings.root / "dist"):
        message = "A wheel in dist/ becomes an input of TensorFlow's next build."
        raise BadInput("bad-option", message, "Pass another --out.")
    selection = configs.select(settings, "tensorflow", checkout.configs)
    platform, base, python = _base(checkout, settings, selection, command)
    on_host = options.runner == "host" or platform.startswith("macos")
    on_host |= options.runner == "auto" and base.variables.get("DOCKER_ENABLE") == "0"
    image = Image("") if on_host else _image(options.image or base.image, platform)
    if image.name == base.image:
        image = replace(
            image, recipe=base.variables.get("DOCKER_REBUILD_ARGS", "") * (platform != CROSS)
        )
    bazel_version = bazelisk.wanted_version(
        checkout.text(".bazeliskrc"), checkout.text(".bazelversion")
    )

    release, chosen = _configured(checkout, settings, selection, base, python, on_host)
    extra = common.lines(options.bazel_flag, "extra flags")
    flags = checkout.rc.expand("build", [line.word for line in (*release, *chosen, *extra)])
    cuda = checkout_cuda.Cuda()
    if checkout_cuda.is_on(flags):
        cuda = checkout_cuda.choose(checkout, flags, options, image.name == base.image)
        chosen += common.lines(cuda.flags, f"CUDA and GPUs ({settings.origin('gpus')})")
    else:
        fix = "Add --config=cuda."
        common.refuse_flags(settings, ("gpus", "cuda", "cudnn"), "without CUDA", fix)
    machine = "aarch64" if "arm64" in platform else "x86_64"
    _require_machine(flags, machine, platform)

    # Upstream's cache answers only to upstream's own flags and image.
    is_upstream = not chosen and not options.bazel_flag and image.name == base.image
    is_upstream &= [line.word for line in release] == list(base.flags) and platform != CROSS
    wants_public = is_upstream and not options.tfci and _PUBLIC_CACHE in checkout.configs
    if wants_public and not cache.url and cache.mode != "off":
        chosen += common.lines([f"--config={_PUBLIC_CACHE}"], "upstream's cache, read-only")
    chosen += common.lines(["--remote_local_fallback"], "a dead cache fails no build")
    has_public = rc.value(
        checkout.rc.flatten([x.word for x in (*release, *chosen)]), "--remote_cache="
    )
    is_public = bool(has_public) and not cache.url

    compilers = checkout_host.compiler_identity(flags) if on_host else image.name
    tools = bazelisk.BazelRelease(bazel_version, paths.key(compilers))
    sized = limits.here()
    chosen += common.lines(_housekeeping(checkout, bazel_version), "the checkout stays as it is")
    chosen += common.lines(sized.flags(bazel_version), f"{sized.cores} cores, {sized.megabytes} MB")
    chosen += common.closing_lines(settings, cache, None if is_public else tools.id, chosen)
    lines, first_flags = [*release, *chosen], []
    if options.tfci:  # The script's own words stay on the command line, so ours must follow there.
        lines = [replace(line, command="build:tfnative") for line in chosen]
        first_flags = [*(line.word for line in release), "--config=tfnative"]
    lines += checkout_steps.artifact_lines(checkout)

    state = common.state(settings, cache, tools.id, bazel_version)
    if command == "test":
        kinds: tuple[str, ...] = ()
        steps = checkout_steps.test(checkout, settings, base)
    else:
        common.refuse_flags(settings, ["suite"], "on a build", "Pass it to `test`.")
        interpreter = rc.variable(flags, "PYTHON_BIN_PATH") or "python3"
        kinds, steps = checkout_steps.build(checkout, settings, lines, bool(cuda.gpus), interpreter)
    if not steps:
        raise BadInput("no-tests", "This checkout has none of the C API's tests.", "Pass --target.")
    steps = [
        replace(s, flags=(*first_flags, *s.flags, *common.run_flags(state, cache, s.command)))
        for s in steps
    ]
    checkout.rc.add(rc.render(lines))

    files, startup = {}, ["--nosystem_rc"] * on_host
    if is_stale := (settings.root / CONFIGURE_RC).exists():
        text = re.sub(rf"(?m)^.*import .*{re.escape(CONFIGURE_RC)}", "", checkout.text(".bazelrc"))
        files[state.path / "workspace.bazelrc"] = text
        startup += ["--noworkspace_rc", f"--bazelrc={state.path / 'workspace.bazelrc'}"]
    return Plan(
        workspace=WorkspaceInfo("tensorflow", checkout.version),
        place=Place(
            runner="host" if on_host else "docker",
            may_use_host=False,
            root=settings.root,
            state=state,
            image=image,
            mounts=common.mounts(settings, state, cache, Mount(settings.root, False)),
            wants_gpus=bool(cuda.gpus),
            certificates=common.certificates(),
        ),
        selection=replace(selection, machine=machine, names=_names(selection, options.tfci)),
        gpus=cuda.gpus,
        toolchain=tools,
        tensorflow=None,
        python=python,
        cache=cache,
        bazelrc=tuple(lines),
        files=files,
        flags=tuple(checkout.rc.expand(steps[0].command, steps[0].flags)),
        bazel=(*tools.bazel, *startup, *common.startup_options(state)),
        steps=tuple(steps),
        limits=None if on_host else sized,
        keyed_by_image=not on_host and not is_public,
        artifacts=kinds,
        split_debug=options.split_debug,
        platform_tag=base.variables.get("WHL_AUDIT_PLAT") or None,
        requirements=cuda.requirements,
        smoke=settings.project.smoke,
        out=out,
        notes=(*base.notes, *cuda.notes),
        warnings=(*[_STALE_CONFIGURE] * is_stale, *cuda.warnings),
    )


def _names(selection: Selection, envs: Sequence[str]) -> tuple[str, ...]:
    return (*envs, *(name for name in selection.names if not envs or name != configs.DEFAULT))


def _base(
    checkout: Checkout, settings: Settings, selection: Selection, command: str
) -> tuple[str, Official, str]:
    """The platform, how upstream builds it, and the Python."""
    options = settings.options
    if options.tfci:
        script = "libtensorflow.sh" if options.artifact == ("libtensorflow",) else "wheel.sh"
        if command == "test":
            script = "pycpp.sh"
        elif "linux_libtensorflow_build" not in checkout.configs:
            script = "wheel.sh"  # The other script names a config that is gone.
        base = tfci.evaluate(checkout, options.tfci, script, command)
        common.refuse_flags(settings, ["python"], "with --tfci", "Name it there, as py311.")
        platforms = {about.tests: name for name, about in knowledge().platforms.items()}
        platform = platforms.get(base.tests, "linux_x86" if "tpu" in base.tests else base.tests)
        _require_host(platform)
        if platform == CROSS:
            base = replace(base, image=official.read(checkout, CROSS, "").image)
        return platform, base, base.variables.get("PYTHON_VERSION", "")

    named = (entry.config.tensorflow.platform for entry in reversed(selection.applied))
    platform = next(
        filter(None, named), "linux_x86" if selection.machine == "x86_64" else "linux_arm64"
    )
    if platform not in knowledge().platforms:
        fix = suggest(platform, knowledge().platforms)
        raise BadInput("bad-file", f"A config names the unknown platform {platform!r}.", fix)
    if platform == "linux_arm64" and configs.host_machine() == "x86_64":
        platform = CROSS
    _require_host(platform)
    running = f"3.{sys.version_info.minor}"
    python = options.python or (
        running if running in checkout.pythons else [running, *checkout.pythons][-1]
    )
    if python not in (checkout.pythons or [python]) or not re.fullmatch(r"3\.\d+", python):
        message = f"This checkout cannot build for Python {python}."
        raise BadInput("python-version", message, f"Choose from: {', '.join(checkout.pythons)}.")
    return platform, official.read(checkout, platform, python), python


def _require_host(platform: str) -> None:
    system = "darwin" if platform.startswith("macos") else "linux"
    machine = "aarch64" if platform.endswith("arm64") else "x86_64"
    if platform not in knowledge().platforms or (sys.platform, configs.host_machine()) != (
        system,
        machine,
    ):
        raise BadInput(
            "unsupported-host",
            f"{platform} cannot be built on this {configs.host_machine()} {sys.platform} machine.",
            "Build it on one of its own kind. On x86, --config=mkl_aarch64 cross-compiles for Arm.",
        )


def _require_machine(flags: Sequence[str], machine: str, platform: str) -> None:
    """A config that passes through may be for another machine than the image and the checks are."""
    cpu = rc.value(flags, "--cpu=") or ""
    is_arm = cpu in ("aarch64", "darwin_arm64") or "--define=build_with_mkl_aarch64=true" in flags
    is_arm |= any(flag.startswith("--copt=-march=armv") for flag in flags)
    if (is_arm and machine != "aarch64") or (platform == CROSS and cpu != "aarch64"):
        message = "These configs mix x86 and Arm code."
        raise BadInput("config-conflict", message, "For Arm, use --config=mkl_aarch64_threadpool.")


def _image(name: str, platform: str) -> Image:
    if not name:
        message = f"This checkout names no image for {platform}."
        raise BadInput("bad-option", message, "Pass --image, or --runner host.")
    return common.image(name)


def _configured(
    checkout: Checkout,
    settings: Settings,
    selection: Selection,
    base: Official,
    python: str,
    on_host: bool,
) -> tuple[list[Line], list[Line]]:
    """The release's flags, and those that the selection adds."""
    release = list(base.flags)
    flat = checkout.rc.flatten(release)
    if checkout.python_variable and not any("_PYTHON_VERSION=" in flag for flag in flat):
        release.append(f"--repo_env={checkout.python_variable}={python}")
    chosen: list[Line] = []
    without: list[str] = []
    if selection.cuda_compiler:
        words, without = checkout_cuda.switch_to(selection.cuda_compiler, checkout, flat)
        chosen += common.lines(words, f"device code by {selection.cuda_compiler}")
    for entry in selection.applied:
        part = entry.config.tensorflow
        for name in (*part.needs, *part.configs):
            if name not in checkout.configs:
                message = f"This checkout has no config {name}, which {entry.name} builds on."
                raise BadInput("config-undefined", message, suggest(name, sorted(checkout.configs)))
        words = [*(f"--config={name}" for name in part.configs), *entry.config.flags, *part.flags]
        if part.debug_folders:
            words += _debug_flags(checkout, settings.options.debug_folder, part.debug_folders)
        chosen += common.lines(words, f"config {entry.name} ({entry.origin})")
        without += part.without
    if not any(entry.config.tensorflow.debug_folders for entry in selection.applied):
        common.refuse_flags(settings, ["debug_folder"], "without dbg", "Add --config=dbg.")

    # Bazel cannot take a flag back, so a release config that must lose some is written out.
    if without or on_host:
        release = checkout.rc.flatten(release)
        release = [flag for flag in release if not any(fnmatchcase(flag, p) for p in without)]
    if on_host:
        hermetic = rc.variable(checkout.rc.expand("build", release), "USE_HERMETIC_CC_TOOLCHAIN")
        release = checkout_host.fit(release, python, hermetic == "1")
    return common.lines(release, f"upstream's release build ({base.origin})"), chosen


def _debug_flags(checkout: Checkout, asked: Sequence[str], default: Sequence[str]) -> list[str]:
    folders = [folder.strip("/").removeprefix("./") for folder in asked]
    for folder in folders:
        if not re.fullmatch(r"[\w./-]+", folder) or not (checkout.root / folder).exists():
            message = f"--debug-folder {folder} is not in the checkout."
            raise BadInput("bad-option", message, f"Name it from the root, as in {default[0]}.")
    # XLA is a repository of its own, so its files lose the folders that lead to it.
    patterns = (re.sub(r"^third_party/xla/(third_party/tsl/)?", "", f) for f in folders or default)
    return ["--per_file_copt=.*@-g0", *(f"--per_file_copt={p}([/:]|$)@-g" for p in patterns)]


def _housekeeping(checkout: Checkout, bazel_version: str) -> list[str]:
    has_lock_file = versions.key(bazel_version) >= (7,) and checkout.text("MODULE.bazel")
    return [common.NO_SYMLINKS, *["--lockfile_mode=off"] * bool(has_lock_file)]
