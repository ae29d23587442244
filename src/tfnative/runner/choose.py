"""Picks the runner for a plan."""

from tfnative.core import display
from tfnative.core.errors import MachineLacks
from tfnative.plan.plan import Plan
from tfnative.runner.base import Runner
from tfnative.runner.host import HostRunner


def choose(plan: Plan) -> Runner:
    if plan.runner == "host":
        return HostRunner(plan)
    from tfnative.runner import container, engine

    try:
        return container.DockerRunner(plan, engine.connect())
    except MachineLacks as error:
        if plan.runner == "docker" or not plan.image.base:
            raise
        display.say(f"{error} Building on the host, with the same toolchain.")
        return HostRunner(plan)
