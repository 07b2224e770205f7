"""Auto-aim queries and cone sweeps, beside the same rule written on Embree's own triangles."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import tickproof as tp
from bench.harness import MAPS, WORK, Row, best_in_turns, best_seconds, output_of, peer, require
from bench.levels import level_folder

WIDTHS, HEIGHTS, RANGES = range(1, 41), [20, 45, 60, 90, 120], [256, 512, 768, 1024, 1280]
# The peer's rays are floats, so it may judge a ray that grazes an edge differently.
GRAZING_SHOTS = 5


def embree(folder: Path, repeats: int, cones: list[tuple[int, int, int]]) -> pd.DataFrame:
    """Each cone's time and number of locks. The last cone's locks go to locks.csv."""
    numbers = [number for cone in cones for number in cone]
    lines = output_of(peer("aim_embree"), folder, WORK / "locks.csv", repeats, *numbers)
    return pd.DataFrame(np.loadtxt(lines.splitlines(), ndmin=2), columns=["seconds", "locked"])


def loaded(folder: Path) -> tuple[tp.Level, pd.DataFrame, pd.DataFrame]:
    level = tp.Level.load(folder / "level.obj", up="z")
    return level, pd.read_csv(folder / "targets.csv"), pd.read_csv(folder / "shots.csv")


def query_row(name: str, turns: int = 10) -> Row:
    folder = level_folder(name)
    level, targets, shots = loaded(folder)

    def query() -> tp.autoaim.Locks:
        return tp.autoaim.query(level, targets, shots, width=10, height=120, range=1024, workers=1)

    ours, theirs = best_in_turns(
        lambda: best_seconds(query, 10),
        lambda: embree(folder, 10, [(10, 120, 1024)]).seconds[0],
        turns=turns,
    )
    their_locks = np.loadtxt(WORK / "locks.csv", delimiter=",")
    differing = (np.column_stack(query()) != their_locks).any(axis=1).sum()
    require(differing <= GRAZING_SHOTS, f"{differing} locks differ from Embree's on {name}")
    about = f"{len(targets)} targets, {differing} locks differ"
    return Row(f"`autoaim.query`, {name} ({about})", ours, "Embree", theirs, at_least=2)


def sweep_row(name: str) -> Row:
    folder = level_folder(name)
    level, targets, shots = loaded(folder)

    def lock_rates() -> np.ndarray:
        study = tp.autoaim.sweep(
            level, targets, shots, width=WIDTHS, height=HEIGHTS, range=RANGES, workers=1
        )
        return np.ravel(study.lock_rate)

    each = embree(folder, 1, list(product(WIDTHS, HEIGHTS, RANGES)))
    apart = np.abs(lock_rates() * len(shots) - each.locked).max()
    require(apart <= GRAZING_SHOTS, f"a cone has {apart} locks more or fewer than Embree's")
    work = f"`autoaim.sweep`, 1,000 cones, {name}"
    return Row(
        work, best_seconds(lock_rates), "Embree once a cone", each.seconds.sum(), at_least=100
    )


def rows() -> Iterator[Row]:
    for name in MAPS:
        yield query_row(name)
        yield sweep_row(name)
