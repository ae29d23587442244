"""Picks the runner for a place."""

from tfnative.core import display
from tfnative.core.errors import MachineLacks
from tfnative.plan.place import Place
from tfnative.runner.base import Runner
from tfnative.runner.host import HostRunner


def choose(place: Place) -> Runner:
    if place.runner == "host":
        return HostRunner(place)
    from tfnative.runner import container, engine

    try:
        return container.DockerRunner(place, engine.connect())
    except MachineLacks as error:
        if place.runner == "docker" or not place.may_use_host:
            raise
        display.say(f"{error} Building on the host, with the same toolchain.")
        return HostRunner(place)
