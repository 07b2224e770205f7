"""The 3D world's mechanics, each at two sizes."""

from collections.abc import Iterator

from bench.harness import Row
from bench.scaling import GROUND, Workload, entry, grid, scaling_rows

FLOOR = "level = { box = [{ min = [-9999, -9999, -116], max = [9999, 9999, -100] }] }\n"
FORWARD = "input = [{ actor = '*', move = [1, 0], turn = 30 }]\n"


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


def shooters(scale: int) -> str:
    shots = ", ".join(f"{{ actor = '*', press = 'fire', at = {n / 4} }}" for n in range(20))
    text = "duration = 5\n" + GROUND + f"input = [{shots}]\n"
    for n, x, y in grid(100 * scale, 200):
        keys = f"yaw = {n * 137 % 360}", "health = 1e6", "autoaim = { range = 500 }"
        text += entry("actor", f"w{n}", f"position = [{x}, {y}, 28]", *keys)
    return text


WORKLOADS = [
    Workload("1,000 plates and 1,000 pools, 256 walkers, 10 s", plates_and_water, "plate"),
    Workload("250 actors circling, 10 s", circlers, None),
    Workload("10,000 live leaves, 6 s", leaves, "leaf"),
    Workload("100 walls breaking, 4 s", walls, "wall_broken"),
    Workload("1,000 paradox boxes, 10 s", boxes, "box"),
    Workload("1,000 scenes and 400 blocks of credits, 1,000 s", cinema, "cue"),
    Workload("1,000 actors firing 20 aimed shots each, 5 s", shooters, "hit_reaction"),
]


def rows() -> Iterator[Row]:
    return scaling_rows(WORKLOADS)
