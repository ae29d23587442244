"""The way from options to a Plan."""

from collections.abc import Mapping
from typing import Any

from tfnative.plan import cache, project
from tfnative.plan.cache import Headers
from tfnative.plan.plan import Plan
from tfnative.settings.resolve import resolve


def make(flags: Mapping[str, Any], command: str = "build") -> tuple[Plan, Headers]:
    """The plan, and apart from it the cache's credentials."""
    settings = resolve(flags)
    chosen, headers = cache.choose(settings)
    return project.plan(settings, chosen, command), headers
