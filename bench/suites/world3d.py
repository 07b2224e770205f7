"""The 3D world's mechanics at a usual size and at ten times that, which should cost ten times."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import tickproof as tp
from bench.harness import WORK, Row, best_seconds, require

FLOOR = "level = { box = [{ min = [-9999, -9999, -116], max = [9999, 9999, -100] }] }\n"
GROUND = "level = { box = [{ min = [-9999, -9999, -16], max = [9999, 9999, 0] }] }\n"
FORWARD = "input = [{ actor = '*', move = [1, 0], turn = 30 }]\n"


def grid(count: int, spacing: int) -> Iterator[tuple[int, int, int]]:
    """A number, x and y for each cell of a square."""
    side = math.ceil(math.sqrt(count))
    return ((n, n % side * spacing, n // side * spacing) for n in range(count))


def entry(key: str, name: str, *lines: str) -> str:
    return "\n".join([f"[[{key}]]", f"name = '{name}'", *lines, ""])


def plates_and_water(scale: int) -> str:
    text = "duration = 10\n" + FLOOR + FORWARD
    for n, x, y in grid(100 * scale, 128):
        low, high = f"min = [{x}, {y}, ", f"max = [{x + 128}, {y + 128}, "
        text += entry("trap_plate", f"plate{n}", low + "-8]", high + "0]")
        text += entry("water", f"pool{n}", low + "-100]", high + "8]")
    for n, x, y in grid(256 * scale // 10, 250):
        text += entry("actor", f"w{n}", f"position = [{x + 64}, {y + 64}, 28]", "walk = {}")
    return text


def circlers(scale: int) -> str:
    text = "duration = 10\n" + GROUND + FORWARD
    for n, x, y in grid(25 * scale, 600):
        circle = f"circle = {{ centre = [{x}, {y}] }}"
        text += entry("actor", f"w{n}", f"position = [{x + 256}, {y}, 28]", "walk = {}", circle)
    return text


def leaves(scale: int) -> str:
    tree = entry("leaves", "oak", "position = [0, 0, 100]", f"rate = {250 * scale}", "lifetime = 4")
    return "duration = 6\n" + GROUND + tree


def walls(scale: int) -> str:
    text = "duration = 4\n" + GROUND + "input = [{ actor = '*', press = 'fire' }]\n"
    for n, x, y in grid(10 * scale, 800):
        corners = f"min = [{x + 100}, {y - 96}, 0]", f"max = [{x + 116}, {y + 96}, 128]"
        text += entry("breakable_wall", f"wall{n}", *corners, "health = 10")
        text += entry("actor", f"w{n}", f"position = [{x}, {y}, 28]", "autoaim = { range = 200 }")
    return text


def boxes(scale: int) -> str:
    keys = f"count = {100 * scale}", f"interval = {0.05 / scale}", f"radius = {800 * scale**0.5}"
    return "duration = 10\n" + GROUND + entry("paradox_box", "b", "position = [0, 0, 500]", *keys)


def cinema(scale: int) -> str:
    scene = """{ name = 's', duration = 1, cues = [{ percent = 50, name = 'c' }], keyframes = [
        { actor = 'p', position = [0, 0, 0], percent = 50 }, { actor = 'p', yaw = 90 }] },"""
    block = "{ title = 'Team', lines = ['One', 'Two', 'Three'] },"
    return (
        f"duration = {100 * scale}\n"
        + entry("actor", "p", "position = [9, 9, 9]")
        + entry("cutscene", "film", f"scenes = [{scene * 100 * scale}]")
        + entry("credits", "roll", f"blocks = [{block * 40 * scale}]")
    )


# Each with an event that shows that the work was done.
WORKLOADS: list[tuple[str, Callable[[int], str], str | None]] = [
    ("1,000 plates and 1,000 pools, 256 walkers, 10 s", plates_and_water, "plate"),
    ("250 actors circling, 10 s", circlers, None),
    ("10,000 live leaves, 6 s", leaves, "leaf"),
    ("100 walls breaking, 4 s", walls, "wall_broken"),
    ("1,000 paradox boxes, 10 s", boxes, "box"),
    ("1,000 scenes and 400 blocks of credits, 1,000 s", cinema, "cue"),
]


def rows() -> Iterator[Row]:
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / "world3d.toml"
    for work, scenario, event in WORKLOADS:
        seconds = []
        for scale in (10, 1):
            path.write_text(scenario(scale))
            require(not event or event in set(tp.run(path).events.kind), f"no {event} in {work}")
            seconds.append(best_seconds(partial(tp.run, path), repeats=3))
        yield Row(f"`tp.run`, {work}", seconds[0], "a tenth of it", seconds[1], at_most=12)
