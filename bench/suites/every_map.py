"""Auto-aim queries on all of Freedoom, so that no choice of maps can flatter them."""

from collections.abc import Iterator
from dataclasses import replace

from bench.harness import Row
from bench.suites.aim import query_row

EPISODES = [f"E{episode}M{number}" for episode in range(1, 5) for number in range(1, 10)]
ALL_MAPS = [*EPISODES, *(f"MAP{number:02}" for number in range(1, 33))]


def speed_up(row: Row) -> float:
    return (row.beside_seconds or 0) / row.seconds


def rows() -> Iterator[Row]:
    """Each map that misses the goal, and then the median and the best."""
    ranked = sorted((query_row(name, turns=4) for name in ALL_MAPS), key=speed_up)
    yield from (row for row in ranked if speed_up(row) < 2)
    for label, row in (("median", ranked[len(ranked) // 2]), ("best", ranked[-1])):
        yield replace(row, work=f"{row.work}: the {label} of all {len(ranked)} maps")
