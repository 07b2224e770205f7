"""Terrain beside plain loops over a byte a pixel; small and huge maps; each weapon in a crowd."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import tickproof as tp
from bench.harness import ROOT, Row, best_seconds, output_of, peer, require
from bench.scaling import Workload, entry, scaling_rows

WORK = {
    "craters": ("craters of radius 48", 4),
    "lines": ("lines", 2),
    "girders": ("girder tests", 4),
}
SCENARIO = ROOT / "scenarios/pixel/kamikaze.toml"


def sweep_on(size: list[int]) -> None:
    vary = {"weapons.kamikaze.damage": range(2000)}
    tp.sweep(SCENARIO, vary, set={"terrain.size": size}, workers=1)


def crowd(*inputs: str, mines: bool = False, top: str = "", scale: int) -> str:
    """Floors of 10 actors each. All get every input, with their own `{x}` and `{y}`."""
    floors = range(200, 200 * (10 * scale + 1), 200)
    ground = ", ".join(f"{{ min = [0, {y}], max = [2199, {y + 89}] }}" for y in floors)
    text = f"world = 'pixel'\nduration = 6\n{top}\n"
    text += f"terrain = {{ size = [2200, {floors[-1] + 100}], rect = [{ground}] }}\n"
    for n, (x, y) in enumerate(product(range(100, 2100, 200), floors)):
        keys = f"team = 't{n % 2}'", "health = 1e6", "pixel_walk = {}"
        text += entry("actor", f"w{n}", f"position = [{x}, {y - 1}]", *keys)
        text += entry("mine", f"m{n}", f"position = [{x + 120}, {y - 1}]") if mines else ""
        for keys_of_input in inputs:
            written = keys_of_input.format(x=x, y=y - 50).replace("; ", "\n")
            text += f"[[input]]\nactor = 'w{n}'\n{written}\n"
    return text


def airstrikes(scale: int) -> str:
    text = "world = 'pixel'\nduration = 3\n"
    corner = f"[{3000 * scale}, 399]"
    text += f"terrain = {{ size = {corner}, rect = [{{ min = [0, 300], max = {corner} }}] }}\n"
    for x in range(15, 3000 * scale, 30):
        text += entry("actor", f"w{x}", f"position = [{x}, 299]", "health = 1e6")
        text += f"[[input]]\nactor = 'w{x}'\npress = 'airstrike'\ntarget = [{x}, 299]\n"
    return text


def match(scale: int) -> str:
    """Short turns, so that the match does as much as it can."""
    return crowd(top="match = { turn_time = 0.02, crate_chance = 0.2 }", scale=scale)


def using(weapon: str, keys: str, event: str, *more: str) -> Workload:
    scenario = partial(crowd, f"press = '{weapon}'; {keys}", *more)
    return Workload(f"1,000 actors each using `{weapon}`, 6 s", lambda n: scenario(scale=n), event)


WORKLOADS = [
    Workload(
        "1,000 pixel walkers among 1,000 mines, 6 s",
        lambda scale: crowd("move = [1, 0]", mines=True, scale=scale),
        "explosion",
    ),
    using("shotgun", "angle = 0", "explosion"),
    using("grenade", "angle = 60; power = 0.4", "bounce"),
    using("shovel", "angle = -30", "dig"),
    using("fire_punch", "", "fire_punch"),
    using("kamikaze", "angle = -10", "explosion"),
    using("girder", "target = [{x}, {y}]", "girder"),
    using("rope", "angle = 90; may_refuse = true", "rope", "move = [0.5, 0.1]; at = 0.2"),
    Workload("1,000 airstrikes on 1,000 actors, 3 s", airstrikes, "explosion"),
    Workload("A match of 1,000 actors, 6 s", match, "crate"),
]


def rows() -> Iterator[Row]:
    for line in output_of(peer("terrain_bytes")).splitlines():
        name, count, ours, plain, our_answer, plain_answer = line.split()
        require(our_answer == plain_answer, f"{name} give {our_answer}, not {plain_answer}")
        what, ratio = WORK[name]
        work = f"{int(count):,} {what} on a 4096x2048 map"
        yield Row(work, float(ours), "a byte a pixel", float(plain), at_least=ratio)
    huge, small = (best_seconds(partial(sweep_on, size)) for size in ([16384, 8192], [640, 320]))
    yield Row("`tp.sweep`, 2,000 runs on a 16384x8192 map", huge, "640x320", small, at_most=1.2)
    yield from scaling_rows(WORKLOADS)
