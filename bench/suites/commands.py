"""Start-up, loading, saving, and each command on a tiny input."""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tickproof as tp
from bench.harness import MAPS, ROOT, TICKPROOF, Row, best_seconds, output_of
from bench.suites.walk import walkers_scenario

TINY = ROOT / "scenarios/autoaim/cover.toml"


def seconds_of(*command: object) -> float:
    return best_seconds(partial(output_of, *command))


def rows() -> Iterator[Row]:
    bare = seconds_of(sys.executable, "-c", "pass")
    yield Row("`import tickproof`", seconds_of(sys.executable, "-c", "import tickproof") - bare)
    yield Row("`tickproof --version`", seconds_of(TICKPROOF, "--version"))
    yield Row("`tp.run`, a tiny scenario", best_seconds(partial(tp.run, TINY)))
    with tempfile.TemporaryDirectory() as name:
        result, page = Path(name, "run.h5"), Path(name, "run.html")
        for words in (
            ["run", TINY, "-o", result],
            ["check", TINY],
            ["explain", TINY, "--tick", 31],
            ["report", result, "-o", page],
            ["audit", TINY],
        ):
            yield Row(f"`tickproof {words[0]}`, a tiny scenario", seconds_of(TICKPROOF, *words))
        yield Row(
            "`tickproof check`, every scenario", seconds_of(TICKPROOF, "check", ROOT / "scenarios")
        )

        crowd = walkers_scenario(MAPS[len(MAPS) // 2])
        level = crowd.parent / "level.obj"
        triangles = len(tp.Level.load(level, up="z").triangles)
        loading = best_seconds(partial(tp.Level.load, level, up="z"))
        yield Row(f"`Level.load`, {triangles:,} triangles", loading)
        minute = [TICKPROOF, "run", crowd, "--set", "duration=60"]
        saved = seconds_of(*minute, "-o", result)
        work = f"`tickproof run -o`, 256 walkers, 60 s, {result.stat().st_size / 1e6:.0f} MB"
        yield Row(work, saved, "without `-o`", seconds_of(*minute), at_most=1.5)
