"""Comparing two equal 200 MB results, beside h5diff, and aligning many events."""

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.harness import TICKPROOF, WORK, Row, best_seconds, output_of, require
from bench.suites.walk import CROWD

FOLDER = WORK / "diff"
MOST_MEGABYTES = 100

WALKERS = "level.box = [{ min = [-4096, -4096, -16], max = [4096, 4096, 0] }]" + CROWD

# With no actor, the result is little but its events: a leaf falls on every other tick.
LEAVES = """
[[leaves]]
name = "tree"
position = [0, 0, 500]
rate = 30
lifetime = 0.05
"""


def result(name: str, scenario: str, *settings: str) -> Path:
    source, output = FOLDER / f"{name}.toml", FOLDER / f"{name}.h5"
    source.write_text(scenario)
    output_of(TICKPROOF, "run", source, "-o", output, *(f"--set={one}" for one in settings))
    return output


def equal_results() -> Row:
    rows = (f"w{i},{i % 16 * 64},{i // 16 * 64},28\n" for i in range(256))
    (FOLDER / "walkers.csv").write_text("name,x,y,z\n" + "".join(rows))
    first = result("walkers", WALKERS, "duration=180")
    second = shutil.copy(first, FOLDER / "copy.h5")
    ours = partial(output_of, TICKPROOF, "diff", first, second)
    # The data segment is capped, so a diff that held either file would fail.
    output_of("prlimit", f"--data={MOST_MEGABYTES << 20}", TICKPROOF, "diff", first, second)
    theirs = best_seconds(partial(output_of, "h5diff", first, second))
    work = (
        f"`diff`, two equal {first.stat().st_size / 1e6:.0f} MB results, within {MOST_MEGABYTES} MB"
    )
    return Row(work, best_seconds(ours), "h5diff", theirs, at_least=2)


def aligning_seconds(events: int) -> float:
    """At twice the tick rate every event is on another tick, so none pairs off cheaply."""
    duration = f"duration={events / 30}"
    slow = result("slow", LEAVES, duration)
    fast = result("fast", LEAVES, duration, "tick_rate=120")

    def align() -> None:
        done = subprocess.run([TICKPROOF, "diff", fast, slow], capture_output=True, text=True)
        require(done.returncode == 1 and "ticks later" in done.stdout, done.stdout + done.stderr)

    return best_seconds(align, repeats=3)


def rows() -> Iterator[Row]:
    FOLDER.mkdir(parents=True, exist_ok=True)
    try:
        yield equal_results()
        # Four times the events take four times as long; if it were quadratic, sixteen.
        work = "`diff`, aligning 100,000 events that all moved"
        yield Row(work, aligning_seconds(100_000), "25,000", aligning_seconds(25_000), at_most=6)
    finally:
        shutil.rmtree(FOLDER)
