"""256 walkers for 10 s on real levels, beside Jolt's CharacterVirtual."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tickproof as tp
from bench.harness import MAPS, Row, best_seconds, output_of, peer, require
from bench.levels import level_folder

CROWD = """
[[actor]]
table = "walkers.csv"
walk = { collide_with_actors = false }

[[input]]
actor = "w*"
move = [1, 0]
turn = 30
"""
SCENARIO = 'duration = 10\nlevel = { mesh = "level.obj", up = "z" }' + CROWD


def walkers_scenario(name: str) -> Path:
    path = level_folder(name) / "walkers.toml"
    path.write_text(SCENARIO)
    return path


def rows() -> Iterator[Row]:
    jolt = peer("walk_jolt")
    for name in MAPS:
        scenario = walkers_scenario(name)
        require("death" not in set(tp.run(scenario).events.kind), f"a walker fell out of {name}")
        theirs = float(output_of(jolt, scenario.parent)) if jolt else None
        work = f"`tp.run`, 256 walkers, 10 s, loading included, {name}"
        yield Row(work, best_seconds(partial(tp.run, scenario)), "Jolt", theirs, at_least=5)
