"""Sweeps: the cost of a point, two workers beside one, and the memory of a million points."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import xarray as xr

import tickproof as tp
from bench.harness import ROOT, WORK, Row, best_in_turns, best_seconds, output_of, require
from bench.levels import level_folder

SCENARIO = ROOT / "scenarios/autoaim/cover.toml"
GRID = {"player.autoaim.width": np.linspace(8.5, 40, 100), "seed": range(200)}
POINTS = 20_000

MILLION = f"""
import time, numpy, xarray, tickproof as tp
def sweep(seeds):
    start = time.perf_counter()
    grid = tp.sweep({str(SCENARIO)!r}, {{"player.yaw": numpy.linspace(-4, 4, 1000), "seed": seeds}})
    # Not ru_maxrss, which starts from the peak of the parent process.
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
    return time.perf_counter() - start, peak, grid.nbytes, int(grid.hits.sum())
before = sweep(range(10))[1]
seconds, peak, size, hits = sweep(range(1000))
print(seconds, peak - before, size, hits)
"""


def bare_seconds(processes: int) -> float:
    """As many runs of the scenario in a C++ loop, split between processes that share nothing."""
    output_of("cmake", "--build", ROOT / "build", "--target", "bare_runs")

    def share(_: int) -> float:
        return float(output_of(ROOT / "build/bare_runs", SCENARIO, POINTS // processes))

    with ThreadPoolExecutor(processes) as pool:
        return min(max(pool.map(share, range(processes))) for _ in range(5))


def two_workers_row(work: str, with_workers: Callable[[int], object]) -> Row:
    one, two = best_in_turns(
        *(partial(best_seconds, partial(with_workers, count), 2) for count in (1, 2))
    )
    return Row(f"{work}, two workers", two, "one", one, at_least=1.8)


def scenario_rows() -> Iterator[Row]:
    def sweep(workers: int) -> xr.Dataset:
        return tp.sweep(SCENARIO, GRID, workers=workers, progress=False)

    def seeds_first() -> None:
        """Each point then changes a mechanic, which costs more than changing the seed."""
        tp.sweep(SCENARIO, dict(reversed(GRID.items())), workers=1, progress=False)

    def stored() -> None:
        store = WORK / "sweep.h5"
        store.unlink(missing_ok=True)
        tp.sweep(SCENARIO, GRID, workers=1, store=store, progress=False)

    require(sweep(1).identical(sweep(2)), "two workers give another result than one")
    require(bool(sweep(1).passed.all()), "a cone that holds the imp did not hit it")
    WORK.mkdir(parents=True, exist_ok=True)
    one, bare = best_seconds(lambda: sweep(1)), bare_seconds(1)
    work = f"`tp.sweep`, {POINTS:,} points of cover.toml"
    yield Row(work, one, "bare C++ runs", bare, at_most=1.2)
    yield Row(f"{work}, with a store", best_seconds(stored), "bare C++ runs", bare, at_most=1.2)
    changing = best_seconds(seeds_first)
    yield Row(f"{work}, a new cone at each", changing, "bare C++ runs", bare, at_most=1.2)
    yield two_workers_row(work, sweep)
    yield Row(
        "The most that two cores give: bare runs, two processes", bare_seconds(2), "one", bare
    )


def cone_row() -> Row:
    folder = level_folder("MAP12")
    level, targets = tp.Level.load(folder / "level.obj", up="z"), folder / "targets.csv"
    shots = tp.autoaim.shots(level, targets, n=100_000)

    def study(workers: int) -> xr.Dataset:
        return tp.autoaim.sweep(level, targets, shots, width=range(1, 41), workers=workers)

    require(study(1).identical(study(2)), "two workers give another study than one")
    return two_workers_row("`autoaim.sweep`, 100,000 shots, MAP12", study)


def million_row() -> Row:
    seconds, growth, size, hits = map(float, output_of(sys.executable, "-c", MILLION).split())
    require(hits == 1e6, f"{hits} of a million shots hit")
    require(growth < 1.5 * size, f"a result of {size} bytes took {growth}")
    memory = f"memory grew {growth / 1e6:.0f} MB for a result of {size / 1e6:.0f} MB"
    return Row(f"`tp.sweep`, a million points, every core: {memory}", seconds)


def rows() -> Iterator[Row]:
    yield from scenario_rows()
    yield cone_row()
    yield million_row()
