"""Start-up, loading, saving, and each command on a tiny input and a large one."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tickproof as tp
from bench.harness import MAPS, ROOT, TICKPROOF, Row, best_seconds, output_of
from bench.suites.walk import walkers_scenario

TINY = ROOT / "scenarios/autoaim/cover.toml"
ALIVE = '[[expect]]\nvalue = "w*.health"\nwhen = "always"\nmin = 1\n'
SOLO = """duration = 10
level = { mesh = "level.obj", up = "z" }
actor = [{ name = "w", position = [%s], walk = {} }]
input = [{ actor = "w", move = [1, 0], turn = 30 }]
"""


def seconds_of(*command: object, repeats: int = 5) -> float:
    return best_seconds(partial(output_of, *command), repeats)


def command_row(what: str, *words: object, repeats: int = 5) -> Row:
    return Row(f"`tickproof {words[0]}`, {what}", seconds_of(TICKPROOF, *words, repeats=repeats))


def commands_on(what: str, scenario: Path, tick: int, folder: Path) -> Iterator[Row]:
    result, golden, log = folder / "run.h5", folder / "golden", folder / "log.csv"

    def bless_anew() -> None:
        shutil.rmtree(golden, ignore_errors=True)
        output_of(TICKPROOF, "bless", scenario, "--golden", golden)

    yield command_row(what, "run", scenario, "-o", result)
    yield Row(f"`tickproof bless`, {what}", best_seconds(bless_anew))
    run = tp.open(result)
    run.trajectory[["x", "y", "z", "health"]].to_dataframe().to_csv(log)
    run.events.to_csv(folder / "events.csv", index=False)
    run.hits.to_csv(folder / "hits.csv", index=False)
    logs = ["--log", log, "--events", folder / "events.csv", "--hits", folder / "hits.csv"]
    yield command_row(what, "check", scenario, "--golden", golden)
    yield command_row(what, "diff", result, result)
    yield command_row(what, "verify", scenario, *logs)
    yield command_row(what, "explain", scenario, "--tick", tick)
    yield command_row(what, "report", result, "-o", folder / "run.html")
    yield command_row(what, "inspect", result)


def suite_on_one_level(crowd: Path, folder: Path) -> Iterator[Row]:
    """Each of the crowd's walkers gets a scenario of its own."""
    starts = (crowd.parent / "walkers.csv").read_text().splitlines()[1:]
    for index, start in enumerate(starts):
        (folder / f"solo{index}.toml").write_text(SOLO % ", ".join(start.split(",")[1:4]))
    output_of(TICKPROOF, "bless", folder)
    one, two = (seconds_of(TICKPROOF, "check", folder, "-j", n, repeats=3) for n in (1, 2))
    work = f"`tickproof check -j 2`, {len(starts)} scenarios on one real level"
    yield Row(work, two, "`-j 1`", one, at_least=1.8)
    what = "a walker on a real level, 10 s"
    yield command_row(what, "audit", folder / "solo1.toml", repeats=1)
    yield command_row(f"1,000 runs of {what}", "hunt", folder / "solo1.toml", repeats=1)


def rows() -> Iterator[Row]:
    bare = seconds_of(sys.executable, "-c", "pass")
    yield Row("`import tickproof`", seconds_of(sys.executable, "-c", "import tickproof") - bare)
    yield Row("`tickproof --version`", seconds_of(TICKPROOF, "--version"))
    yield Row("`tp.run`, a tiny scenario", best_seconds(partial(tp.run, TINY)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from commands_on("a tiny scenario", TINY, 31, folder)
        yield command_row("a tiny scenario", "audit", TINY)
        yield command_row("1,000 runs of a tiny scenario", "hunt", TINY)
        yield command_row("every scenario", "check", ROOT / "scenarios")
        yield command_row("every scenario", "audit", ROOT / "scenarios", repeats=1)

        crowd = walkers_scenario(MAPS[len(MAPS) // 2])
        level = crowd.parent / "level.obj"
        triangles = len(tp.Level.load(level, up="z").triangles)
        loading = best_seconds(partial(tp.Level.load, level, up="z"))
        yield Row(f"`Level.load`, {triangles:,} triangles", loading)
        judged = crowd.with_name("judged.toml")
        judged.write_text(crowd.read_text() + ALIVE)
        yield from commands_on("256 walkers, 10 s", judged, 600, folder)

        suite = folder / "suite/scenarios"
        suite.mkdir(parents=True)
        shutil.copy(level, suite)
        yield from suite_on_one_level(crowd, suite)

        result, minute = folder / "run.h5", [TICKPROOF, "run", crowd, "--set", "duration=60"]
        saved = seconds_of(*minute, "-o", result)
        work = f"`tickproof run -o`, 256 walkers, 60 s, {result.stat().st_size / 1e6:.0f} MB"
        yield Row(work, saved, "without `-o`", seconds_of(*minute), at_most=1.5)
