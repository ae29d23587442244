"""Plans a project: custom ops or plugins, built with the locked toolchain."""

import os
import platform
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from tfnative.bazel import rc
from tfnative.bazel.rc import Line, Rc
from tfnative.core import gpus, paths
from tfnative.core.errors import BadInput, MachineLacks
from tfnative.core.gpus import Gpu
from tfnative.core.record import WorkspaceInfo
from tfnative.plan import configs
from tfnative.plan.cache import Cache
from tfnative.plan.configs import Selection
from tfnative.plan.place import Image, Mount, Place, State
from tfnative.plan.plan import Plan
from tfnative.settings.file import NAME, Targets
from tfnative.settings.resolve import Settings
from tfnative.toolchain import lock, toolchain
from tfnative.toolchain.tensorflow import TensorFlow

_BASE_FLAGS = (
    "--extra_toolchains=@tfnative//:toolchain",
    "--platforms=@tfnative//:platform",
    "--compilation_mode=opt",
    "--force_pic",
    "--dynamic_mode=off",
    "--incompatible_strict_action_env",
    "--experimental_convenience_symlinks=ignore",
)
_TEST_FLAGS = ("--test_output=errors", "--test_summary=none", "--keep_going")


def declared_targets(settings: Settings) -> Targets:
    root = settings.root
    has_workspace = any((root / name).is_file() for name in ("WORKSPACE", "WORKSPACE.bazel"))
    if settings.project.targets and has_workspace:
        return settings.project.targets
    lack = f"it has no {NAME} with `targets`" if has_workspace else "it has no WORKSPACE file"
    raise BadInput(
        "no-workspace",
        f"{root} is not a workspace: {lack if root.is_dir() else 'there is no such folder'}.",
        "Name one with --source DIR or --ref TAG, or start a project with `tfnative init DIR`.",
    )


def plan(settings: Settings, cache: Cache, command: str) -> Plan:
    """`command` is Bazel's: build or test."""
    options = settings.options
    declared = declared_targets(settings)
    rc_files = Rc.of(settings.root)
    selection = configs.select(settings, rc_files.configs())
    cuda, chosen_gpus = _cuda(settings, selection)
    tensorflow = _tensorflow(settings, selection)
    tools = toolchain.select(tensorflow, cuda, selection.cuda_compiler == "clang")
    kinds, targets = _targets(settings, declared, command)
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        message = "The locked toolchain runs on x86-64 Linux only."
        raise MachineLacks("unsupported-host", message, "Build on such a machine.")

    lines = [
        Line("common", "--noenable_bzlmod", "every project"),
        Line("common", "--repo_env=BAZEL_DO_NOT_DETECT_CPP_TOOLCHAIN=1", "every project"),
        *_lines(_BASE_FLAGS, "every project"),
    ]
    about = ", ".join(f"{role} {version}" for role, version in tools.info.components.items())
    about = f"toolchain {tools.id}: {about}; TensorFlow from {settings.origin('tensorflow')}"
    lines.append(Line("common", f"--override_repository=tfnative={tools.repository}", about))
    if selection.machine != "x86_64":
        lines += _lines([f"--cpu={selection.machine}"], about)
    if chosen_gpus:
        word = f"--@tfnative//:gpus={','.join(map(str, chosen_gpus))}"
        lines += _lines([word], f"GPUs ({settings.origin('gpus')})")
    for entry in selection.applied:
        words = [*entry.config.flags, *entry.config.project.flags]
        lines += _lines(words, f"config {entry.name} ({entry.origin})")
    about = (
        f"cache ({settings.origin('cache')}), mode {cache.mode} ({settings.origin('cache_mode')})"
    )
    lines += cache.lines(tools.id, about)
    lines += _lines(options.bazel_flag, f"extra flags ({settings.origin('bazel_flag')})")
    rc_files.add(rc.render(lines))

    # Bazel uploads nothing that is up to date, so each cache that is filled has its own outputs.
    name = paths.key(tools.id, tensorflow.folder.name, cache.url if cache.writes else "")
    state = State(State.parent_for(settings.root) / name)
    bazel = (*tools.bazel, *_startup_options(state))
    arguments = [*_run_flags(state, cache), *(_TEST_FLAGS if command == "test" else ())]
    mounts = [Mount(settings.root, True), Mount(paths.home() / "toolchains", False)]
    mounts += [Mount(path, True) for path in (state.path, cache.disk) if path]
    return Plan(
        workspace=WorkspaceInfo("project", tensorflow.version),
        place=Place(
            runner=options.runner,
            may_use_host=not options.image,
            root=settings.root,
            state=state,
            image=_image(settings),
            mounts=tuple(mounts),
            wants_gpus=bool(chosen_gpus),
        ),
        selection=selection,
        gpus=chosen_gpus,
        toolchain=tools,
        tensorflow=tensorflow,
        python=tensorflow.python,
        cache=cache,
        bazelrc=tuple(lines),
        flags=tuple(rc_files.expand(command, arguments)),
        bazel=bazel,
        commands=((*bazel, command, *arguments, "--", *targets),),
        targets=targets,
        artifacts=kinds,
        smoke=settings.project.smoke,
        out=Path(os.path.abspath(Path(options.out).expanduser())),
    )


def _lines(words: Iterable[str], origin: str) -> list[Line]:
    flags = rc.normalize([part for word in words for part in _unpaired(word)])
    for word in flags:
        if not re.match(r"--[\w@/]", word):
            message = f"{word!r} in {origin} is not a Bazel flag."
            raise BadInput("bad-flag", message, "Write it as --name=value; --target takes targets.")
        if re.match(r"--\w+_header=|--(remote|bes)_\w+=\w+://[^/]*@", word):
            message = f"Bazel would write the value of {word.partition('=')[0]} to its logs."
            raise BadInput("bad-flag", message, "Use --cache and --cache-header, which do not.")
    return [Line("build", word, origin) for word in flags]


def _unpaired(word: str) -> list[str]:
    """`-c dbg` and `--copt -O3` are two words, however they were passed."""
    pair = re.fullmatch(r"(--?\w+) +(.+)", word)
    return list(pair.groups()) if pair else [word]


def _cuda(settings: Settings, selection: Selection) -> tuple[str | None, tuple[Gpu, ...]]:
    options = settings.options
    if not selection.cuda_compiler:
        # A file or variable may hold these for whichever builds use CUDA.
        for origin in (settings.origin("gpus"), settings.origin("cuda")):
            if origin.startswith("--"):
                message = f"{origin} has no effect without CUDA."
                raise BadInput("bad-option", message, "Add --config=cuda.")
        return None, ()
    clang = lock.component("clang").version
    return gpus.choose_cuda(gpus.parse(options.gpus), options.cuda, selection.cuda_compiler, clang)


def _tensorflow(settings: Settings, selection: Selection) -> TensorFlow:
    asked, python = settings.options.tensorflow, settings.options.python or "3.11"
    if not re.fullmatch(r"3\.\d+", python):
        raise BadInput("python-version", f"{python!r} is no Python version.", "Write it as 3.12.")
    if asked.endswith(".whl"):
        file = Path(asked).expanduser().resolve()
        parts = file.stem.split("-")
        if not file.is_file() or len(parts) < 5 or not parts[-1].endswith(selection.machine):
            message = f"{asked} is not a wheel file for {selection.machine}."
            raise BadInput("tensorflow-version", message, "Check the path, or give a version.")
        return TensorFlow(parts[0], parts[1], selection.machine, python, file)
    found = re.fullmatch(r"v?(2\.(\d{1,3}))(\.\d+)?((rc|\.post)\d+)?", asked.lower())
    if not found or int(found[2]) < 12:
        raise BadInput(
            "tensorflow-version",
            f"{asked!r} ({settings.origin('tensorflow')}) is not TensorFlow 2.12 or newer.",
            f"Set `tensorflow: 2.21.0` in {NAME}, or pass --tensorflow a version or a wheel file.",
        )
    # The GPU wheel is twice the size, and only CUDA builds need its headers.
    is_plain_x86 = selection.machine == "x86_64" and not selection.cuda_compiler
    version = found[1] + (found[3] or ".0") + (found[4] or "")
    name = "tensorflow-cpu" if is_plain_x86 else "tensorflow"
    return TensorFlow(name, version, selection.machine, python)


def _targets(
    settings: Settings, declared: Targets, command: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The artifact kinds to expect, and the Bazel targets."""
    options = settings.options
    if command == "test":
        return (), options.target or declared.test
    kinds = tuple(dict.fromkeys(options.artifact or (() if options.target else ("wheel",))))
    available = {kind: found for kind in ("wheel", "kernels") if (found := getattr(declared, kind))}
    for kind in kinds:
        if kind not in available:
            raise BadInput(
                "artifact-unavailable",
                f"This project has no {kind} target.",
                f"It can build: {', '.join(available) or 'any --target'}. See `targets` in {NAME}.",
            )
    return kinds, (*(target for kind in kinds for target in available[kind]), *options.target)


def _startup_options(state: State) -> list[str]:
    return [
        "--nosystem_rc",
        "--nohome_rc",
        f"--bazelrc={state.bazelrc}",
        f"--output_user_root={state.path / 'bazel-user'}",
        f"--output_base={state.output_base}",
        "--max_idle_secs=1800",
        # java.log would keep every flag and variable, proxy passwords included.
        "--host_jvm_args=-Djava.util.logging.config.file=/dev/null",
    ]


def _run_flags(state: State, cache: Cache) -> list[str]:
    return [
        f"--build_event_json_file={state.events}",
        "--nobuild_event_json_file_path_conversion",
        "--curses=no",
        "--color=no",
        "--show_result=0",
        "--progress_report_interval=1",
        # Unpacked toolchains never change, and checking their files slows every build.
        "--noexperimental_check_external_repository_files",
        *cache.helper_flags(state.credential_helper),
    ]


def _image(settings: Settings) -> Image:
    options = settings.options
    name = options.image or options.base_image
    if not re.fullmatch(r"[a-zA-Z0-9][\w.:/@-]*", name, re.ASCII):
        raise BadInput("bad-option", f"{name!r} is no image name.", "Write it as NAME[:TAG].")
    if options.image:
        return Image(name)
    return Image(
        f"tfnative:{paths.key(paths.folder_key(paths.data('toolchains') / 'docker'), name)}", name
    )
