"""A duel, and brawls of 50 and 500 guards at one density, on a real level; rolls; objectives."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import tickproof as tp
from bench.harness import Row, best_seconds, require
from bench.levels import WADS, Population, level_folder
from bench.scaling import GROUND, Workload, entry, grid, scaling_rows
from bench.wad import Map, Point3

MAP = "MAP12"
SPACING = 128
SECONDS = 20

# Nobody dies, so the fight is as busy at its end as at its start.
SCENARIO = """
level = {{ mesh = "level.obj", up = "z" }}

[[actor]]
table = "{table}"
health = 1e6
walk = {{}}
melee = {{ equipped = true }}
guard = {{ sight = 400, hearing = 300, field_of_view = 180 }}
"""


def open_places() -> list[Point3]:
    """The points of a square lattice where an actor can stand, from the middle outward."""
    level = Map(WADS / "freedoom2.wad", MAP)
    population = Population(level, MAP)
    xs, ys = zip(*(corner for floor in level.floors.values() for corner in floor), strict=True)
    lattice = product(*(range(int(min(axis)), int(max(axis)), SPACING) for axis in (xs, ys)))
    around = list(product(range(-24, 25, 4), repeat=2))
    places: list[Point3] = []
    for x, y in lattice:
        z = level.heights(level.leaf_at(x, y))[0]
        if all(population.is_open_floor(x + dx, y + dy, z) for dx, dy in around):
            places.append((x, y, z + 29))
    middle = [sum(place[axis] for place in places) / len(places) for axis in (0, 1)]
    return sorted(places, key=lambda place: math.dist(place[:2], middle))


def brawl(name: str, places: list[Point3]) -> Path:
    """The teams alternate like the squares of a chessboard."""
    folder = level_folder(MAP)
    lines = ["name,x,y,z,yaw,team"] + [
        f"g{i},{x},{y},{z},{i * 137 % 360},team{int(x // SPACING + y // SPACING) % 2}"
        for i, (x, y, z) in enumerate(places)
    ]
    (folder / f"{name}.csv").write_text("\n".join(lines) + "\n")
    path = folder / f"{name}.toml"
    path.write_text(SCENARIO.format(table=f"{name}.csv"))
    return path


def seconds_fighting(scenario: Path, duration: float = SECONDS) -> float:
    """Without the loading, which would flatter the larger brawl."""
    fight = partial(tp.run, scenario, set={"duration": duration})
    require(len(fight().hits) > duration / 2, f"hardly anyone fought in {scenario}")
    loading = partial(tp.run, scenario, set={"duration": 0.01})
    return best_seconds(fight) - best_seconds(loading)


def rolls(scale: int) -> str:
    presses = ", ".join(f"{{ actor = '*', press = 'roll', at = {n} }}" for n in range(10))
    text = "duration = 10\n" + GROUND + f"input = [{presses}]\n"
    for n, x, y in grid(50 * scale, 128):
        text += entry("actor", f"w{n}", f"position = [{x}, {y}, 28]", "walk = {}", "roll = {}")
    return text


def objectives(scale: int) -> str:
    """Each walker has a place to reach after the one before it has, and all gather items."""
    text = "duration = 10\n" + GROUND + "input = [{ actor = '*', move = [1, 0], turn = 30 }]\n"
    for n, x, y in grid(50 * scale, 128):
        text += entry("actor", f"w{n}", f"position = [{x}, {y}, 28]", "walk = {}")
        place = f"min = [{x}, {y + 1100}, 0]", f"max = [{x + 64}, {y + 1200}, 64]"
        after = f"after = 'o{n - 1}'" if n else ""
        text += entry("objective", f"o{n}", "kind = 'reach'", f"actor = 'w{n}'", *place, after)
    items = [[x, y, 28 + 99 * (n % 2)] for n, x, y in grid(200 * scale, 64)]
    return text + entry("objective", "loot", "kind = 'collect'", "actor = '*'", f"items = {items}")


WORKLOADS = [
    Workload("500 actors rolling, 10 s", rolls, "roll"),
    Workload("500 objectives in a chain, 2,000 items, 500 walkers, 10 s", objectives, "objective"),
]


def rows() -> Iterator[Row]:
    places = open_places()[:500]
    require(len(places) == 500, f"{MAP} has room for only {len(places)} guards")
    pair = next([a, b] for a, b in product(places, places) if math.dist(a, b) == SPACING)
    yield Row(f"A duel of two guards, 600 s, {MAP}", seconds_fighting(brawl("duel", pair), 600))

    # Ten patches of the same ground, so that both sizes meet the same walls.
    halves = (sorted(places)[start : start + 250] for start in (0, 250))
    strips = [sorted(half, key=lambda place: place[1]) for half in halves]
    patches = [strip[start : start + 50] for strip in strips for start in range(0, 250, 50)]
    small = sum(seconds_fighting(brawl("brawl50", patch)) for patch in patches) / len(patches)
    yield Row(f"A brawl of 50 guards, {SECONDS} s, {MAP}", small)
    large = seconds_fighting(brawl("brawl500", places))
    yield Row(f"A brawl of 500 guards, {SECONDS} s, {MAP}", large, "50 guards", small, at_most=12)
    yield from scaling_rows(WORKLOADS)
