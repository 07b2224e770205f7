"""Scenarios made at a usual size and at ten times that, which should cost ten times."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import tickproof as tp
from bench.harness import WORK, Row, best_seconds, require

GROUND = "level = { box = [{ min = [-9999, -9999, -16], max = [99999, 99999, 0] }] }\n"


class Workload(NamedTuple):
    work: str  # At the larger size.
    scenario: Callable[[int], str]  # From the scale, 1 or 10.
    event: str | None  # One that shows that the work was done.


def grid(count: int, spacing: int) -> Iterator[tuple[int, int, int]]:
    """A number, x and y for each cell of a square."""
    side = math.ceil(math.sqrt(count))
    return ((n, n % side * spacing, n // side * spacing) for n in range(count))


def entry(key: str, name: str, *lines: str) -> str:
    return "\n".join([f"[[{key}]]", f"name = '{name}'", *lines, ""])


def scaling_rows(workloads: list[Workload]) -> Iterator[Row]:
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / "scaling.toml"
    for work, scenario, event in workloads:
        seconds = []
        for scale in (10, 1):
            path.write_text(scenario(scale))
            require(not event or event in set(tp.run(path).events.kind), f"no {event} in {work}")
            seconds.append(best_seconds(partial(tp.run, path), repeats=3))
        yield Row(f"`tp.run`, {work}", seconds[0], "a tenth of it", seconds[1], at_most=12)
