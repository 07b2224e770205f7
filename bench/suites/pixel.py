"""Terrain beside plain loops over a byte a pixel, and a run's cost on a small and a huge map."""

from collections.abc import Iterator
from functools import partial

import tickproof as tp
from bench.harness import ROOT, Row, best_seconds, output_of, peer, require

WORK = {
    "craters": ("craters of radius 48", 4),
    "lines": ("lines", 2),
    "girders": ("girder tests", 4),
}
SCENARIO = ROOT / "scenarios/pixel/kamikaze.toml"


def sweep_on(size: list[int]) -> None:
    vary = {"weapons.kamikaze.damage": range(2000)}
    tp.sweep(SCENARIO, vary, set={"terrain.size": size}, workers=1)


def rows() -> Iterator[Row]:
    for line in output_of(peer("terrain_bytes")).splitlines():
        name, count, ours, plain, our_answer, plain_answer = line.split()
        require(our_answer == plain_answer, f"{name} give {our_answer}, not {plain_answer}")
        what, ratio = WORK[name]
        work = f"{int(count):,} {what} on a 4096x2048 map"
        yield Row(work, float(ours), "a byte a pixel", float(plain), at_least=ratio)
    huge, small = (best_seconds(partial(sweep_on, size)) for size in ([16384, 8192], [640, 320]))
    yield Row("`tp.sweep`, 2,000 runs on a 16384x8192 map", huge, "640x320", small, at_most=1.2)
