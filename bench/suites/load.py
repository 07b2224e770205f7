"""Jobs far larger than usual, each beside a tenth of itself: time and memory must keep in step."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.harness import ROOT, TICKPROOF, WORK, Row, output_of
from bench.levels import level_folder
from bench.suites.walk import walkers_scenario

MANY_SHOTS = """
import sys, tickproof as tp
level = tp.Level.load(sys.argv[1] + "/level.obj", up="z")
tp.autoaim.sweep(level, sys.argv[1] + "/targets.csv", sys.argv[2], width=range(1, 41), workers=1)
"""
# From a small process, since a child's peak memory starts at its parent's.
MEASURED = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure(command: list[object]) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    seconds, kilobytes = output_of(sys.executable, "-Sc", MEASURED, *command).split()
    return float(seconds), int(kilobytes) / 1e3


def long_run(folder: Path, seconds: int) -> list[object]:
    scenario = folder / "scenarios/long.toml"
    scenario.parent.mkdir()
    scenario.write_text(f"extends = '{walkers_scenario('MAP12')}'\nduration = {seconds}")
    (folder / "golden").mkdir()
    return [TICKPROOF, "run", scenario, "-o", folder / "golden/long.h5"]


def long_check(folder: Path, _seconds: int) -> list[object]:
    return [TICKPROOF, "check", folder / "scenarios"]


def large_level(folder: Path, triangles: int) -> list[object]:
    side = round((triangles / 2) ** 0.5) + 1
    with (folder / "hills.obj").open("w") as mesh:
        mesh.writelines(
            f"v {x * 16} {y * 16} {x * y % 5}\n" for y in range(side) for x in range(side)
        )
        corners = (y * side + x + 1 for y in range(side - 1) for x in range(side - 1))
        mesh.writelines(f"f {a} {a + 1} {a + side + 1} {a + side}\n" for a in corners)
    (folder / "hills.toml").write_text("""
        level = { mesh = "hills.obj", up = "z" }
        actor = [{ name = "p", position = [500, 500, 40], walk = {} }]
        input = [{ actor = "p", move = [1, 0] }]
    """)
    return [TICKPROOF, "run", folder / "hills.toml"]


def large_suite(folder: Path, count: int) -> list[object]:
    for kind, extension in (("scenarios", "toml"), ("golden", "h5")):
        (folder / kind).mkdir()
        for number in range(count):
            original = ROOT / kind / f"autoaim/cover.{extension}"
            shutil.copy(original, folder / kind / f"{number}.{extension}")
    return [TICKPROOF, "check", folder / "scenarios"]


def many_shots(folder: Path, count: int) -> list[object]:
    level = level_folder("MAP12")
    header, *shots = (level / "shots.csv").read_text().splitlines(keepends=True)
    with (folder / "shots.csv").open("w") as table:
        table.write(header)
        for _ in range(count // len(shots)):
            table.writelines(shots)
    return [sys.executable, "-c", MANY_SHOTS, level, folder / "shots.csv"]


Job = Callable[[Path, int], list[object]]
GROUPS: list[tuple[int, dict[str, Job]]] = [
    (3600, {"`run -o`, an hour of 256 walkers": long_run, "`check` of that hour": long_check}),
    (2_000_000, {"`run`, a level of two million triangles": large_level}),
    (5000, {"`check`, 5,000 scenarios": large_suite}),
    (1_000_000, {"`autoaim.sweep`, a million shots from CSV": many_shots}),
]


def rows() -> Iterator[Row]:
    WORK.mkdir(parents=True, exist_ok=True)
    for size, jobs in GROUPS:
        with (
            tempfile.TemporaryDirectory(dir=WORK) as small,
            tempfile.TemporaryDirectory(dir=WORK) as large,
        ):
            for work, job in jobs.items():
                tenth, tenth_memory = measure(job(Path(small), size // 10))
                seconds, memory = measure(job(Path(large), size))
                beside = f"a tenth of it, {tenth_memory:.0f} MB"
                yield Row(f"{work}, {memory:.0f} MB", seconds, beside, tenth, at_most=12)
