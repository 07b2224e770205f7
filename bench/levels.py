"""Real levels: any map of Freedoom (BSD licence, by the Freedoom contributors), from Debian.

`python -m bench.levels MAP12` prints the folder that holds level.obj (Z up), targets.csv,
shots.csv and walkers.csv.
"""

import math
import os
import random
import sys
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

from bench.harness import WORK
from bench.wad import Map, Point3, area, edges

WADS = Path("/usr/share/games/doom")
SHOTS = 10_000
WALKERS = 256
EYE_HEIGHT = 41

# The monsters and barrels: Doom's thing types, by radius and height.
SHOOTABLE = {
    (20, 56): (3004, 9, 65, 3001, 66, 64, 84),
    (30, 56): (3002, 58),
    (16, 56): (3006,),
    (31, 56): (3005, 71),
    (24, 64): (69, 3003),
    (64, 64): (68,),
    (48, 64): (67,),
    (128, 100): (7,),
    (40, 110): (16,),
    (10, 42): (2035,),
}
SIZE_OF = {kind: size for size, kinds in SHOOTABLE.items() for kind in kinds}


def obj_lines(level: Map) -> Iterator[str]:
    numbers: dict[tuple[float, ...], int] = {}
    triangles = []
    for face in level.faces():
        snapped = [tuple(round(value * 256) / 256 for value in corner) for corner in face]
        ids = [numbers.setdefault(corner, len(numbers) + 1) for corner in snapped]
        triangles += [(ids[0], b, c) for b, c in pairwise(ids[1:]) if len({ids[0], b, c}) == 3]
    yield "# From Freedoom, by the Freedoom contributors, under the BSD licence. Z is up."
    yield from (f"v {x:.13g} {y:.13g} {z:.13g}" for x, y, z in numbers)
    yield from (f"f {a} {b} {c}" for a, b, c in triangles)


class Population:
    """The map's targets, and seeded shots and walkers."""

    def __init__(self, level: Map, seed: str) -> None:
        self.level = level
        self.random = random.Random(seed)
        self.rooms = [leaf for leaf in level.floors if self.headroom(leaf) >= 64]
        self.areas = [area(level.floors[leaf]) for leaf in self.rooms]
        self.targets = [
            (x, y, level.heights(level.leaf_at(x, y))[0], *SIZE_OF[kind])
            for x, y, _, kind, flags in level.things
            if kind in SIZE_OF and flags & 4 and not flags & 16  # Hard skill, single player.
        ]

    def headroom(self, leaf: int) -> int:
        floor, ceiling = self.level.heights(leaf)
        return ceiling - floor

    def somewhere(self) -> Point3:
        leaf = self.random.choices(self.rooms, self.areas)[0]
        corners = self.level.floors[leaf]
        weights = [self.random.expovariate(1) for _ in corners]
        x, y = (
            sum(w * corner[axis] for w, corner in zip(weights, corners, strict=True)) / sum(weights)
            for axis in (0, 1)
        )
        return x, y, self.level.heights(leaf)[0]

    def is_open_floor(self, x: float, y: float, z: float) -> bool:
        leaf = self.level.leaf_at(x, y)
        if leaf not in self.level.floors or self.level.heights(leaf)[0] != z:
            return False
        return self.headroom(leaf) >= 64 and all(
            (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) >= -1e-6
            for a, b in edges(self.level.floors[leaf])
        )

    def target_lines(self) -> Iterator[str]:
        yield "name,x,y,z,size_x,size_y,size_z"
        for i, (x, y, floor, radius, height) in enumerate(self.targets):
            yield f"t{i},{x},{y},{floor + height / 2:g},{2 * radius},{2 * radius},{height}"

    def shot_lines(self) -> Iterator[str]:
        """A player aims near a target in range, whether it is in view or not."""
        yield "x,y,z,yaw,pitch,intended"
        while True:
            x, y, z = self.somewhere()
            away = (math.hypot(target[0] - x, target[1] - y) for target in self.targets)
            if near := [i for i, distance in enumerate(away) if 96 < distance < 1024]:
                i = self.random.choice(near)
                bearing = math.degrees(math.atan2(self.targets[i][1] - y, self.targets[i][0] - x))
                yaw, pitch = bearing + self.random.gauss(0, 4), self.random.gauss(0, 5)
                yield f"{x:.3f},{y:.3f},{z + EYE_HEIGHT},{yaw:.3f},{pitch:.3f},t{i}"

    def walker_lines(self) -> Iterator[str]:
        yield "name,x,y,z,yaw"
        around = range(-24, 25, 4)
        count = 0
        while True:
            x, y, z = self.somewhere()
            if all(self.is_open_floor(x + dx, y + dy, z) for dx in around for dy in around):
                yield f"w{count},{x:.3f},{y:.3f},{z + 29},{self.random.uniform(-180, 180):.3f}"
                count += 1


def level_folder(name: str) -> Path:
    """Makes the map's files on first use."""
    folder = WORK / "levels" / name
    if (folder / "walkers.csv").exists():
        return folder
    level = Map(WADS / ("freedoom2.wad" if name.startswith("MAP") else "freedoom1.wad"), name)
    population = Population(level, name)
    if not population.targets:
        raise SystemExit(f"{name} has no targets to shoot at")
    folder.mkdir(parents=True, exist_ok=True)
    for file, lines in {
        "level.obj": obj_lines(level),
        "targets.csv": population.target_lines(),
        "shots.csv": islice(population.shot_lines(), SHOTS + 1),
        "walkers.csv": islice(population.walker_lines(), WALKERS + 1),
    }.items():
        partial = folder / f"{file}.{os.getpid()}"  # Tests may make one map at the same time.
        partial.write_text("\n".join(lines) + "\n")
        partial.replace(folder / file)
    return folder


if __name__ == "__main__":
    print(*map(level_folder, sys.argv[1:]), sep="\n")
