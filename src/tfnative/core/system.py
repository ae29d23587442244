"""The machine that tfnative runs on."""

import os


def machine() -> str:
    """By Linux's name for it."""
    name = os.uname().machine
    return {"arm64": "aarch64"}.get(name, name)


def cores() -> int:
    """Those that this process may use. macOS has no affinity."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
