"""Reads one map of a Doom-format WAD file as floor polygons and triangles."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Point2 = tuple[float, float]
Point3 = tuple[float, float, float]
Polygon = list[Point2]

LEAF = 0x8000
NO_SIDE = 0xFFFF


def edges(polygon: Polygon) -> Iterator[tuple[Point2, Point2]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def area(polygon: Polygon) -> float:
    return sum(p[0] * q[1] - q[0] * p[1] for p, q in edges(polygon)) / 2


def right_part(polygon: Polygon, x: float, y: float, dx: float, dy: float) -> Polygon:
    """The part of a convex polygon on the right of a line."""
    part = []
    for p, q in edges(polygon):
        side_p, side_q = ((point[0] - x) * dy - (point[1] - y) * dx for point in (p, q))
        if side_p >= 0:
            part.append(p)
        if side_p * side_q < 0:
            share = side_p / (side_p - side_q)
            part.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
    return part


class Map:
    def __init__(self, wad: Path, name: str) -> None:
        data = wad.read_bytes()
        count, start = struct.unpack_from("<ii", data, 4)
        index = [struct.unpack_from("<ii8s", data, start + 16 * i) for i in range(count)]
        first = [entry[2].rstrip(b"\0").decode() for entry in index].index(name) + 1
        lumps = {n.rstrip(b"\0"): data[at : at + size] for at, size, n in index[first : first + 10]}

        def rows(lump: bytes, layout: str) -> list[tuple[Any, ...]]:
            return list(struct.iter_unpack(layout, lumps[lump]))

        self.things = rows(b"THINGS", "<hhhHH")
        self._vertices = rows(b"VERTEXES", "<hh")
        self._lines = rows(b"LINEDEFS", "<7H")
        self._sides = rows(b"SIDEDEFS", "<hh8s8s8sH")
        self._sectors = rows(b"SECTORS", "<hh8s8shhh")
        self._segs = rows(b"SEGS", "<HHhHHh")
        self._leaves = rows(b"SSECTORS", "<HH")
        self._nodes = rows(b"NODES", "<12hHH")
        self.floors = dict(sorted(self._floor_polygons()))

    def heights(self, leaf: int) -> tuple[int, int]:
        """Of the floor and the ceiling."""
        seg = self._segs[self._leaves[leaf][1]]
        return self._side_heights(self._lines[seg[3]][5 + seg[4]])

    def leaf_at(self, x: float, y: float) -> int:
        node = len(self._nodes) - 1
        while not node & LEAF:
            nx, ny, dx, dy = self._nodes[node][:4]
            node = self._nodes[node][12 if (x - nx) * dy - (y - ny) * dx >= 0 else 13]
        return node & ~LEAF

    def faces(self) -> Iterator[list[Point3]]:
        """Convex floors, ceilings and walls."""
        for leaf, polygon in self.floors.items():
            low, high = self.heights(leaf)
            yield [(x, y, low) for x, y in polygon]
            yield [(x, y, high) for x, y in reversed(polygon)]
        for start, end, _, _, _, front_side, back_side in self._lines:
            (ax, ay), (bx, by) = self._vertices[start], self._vertices[end]
            front = self._side_heights(front_side)
            spans = [front]
            if back_side != NO_SIDE:
                back = self._side_heights(back_side)
                spans = [(front[0], back[0]), (back[1], front[1])]
            for z0, z1 in spans:
                if z0 != z1:
                    yield [(ax, ay, z0), (bx, by, z0), (bx, by, z1), (ax, ay, z1)]

    def _side_heights(self, side: int) -> tuple[int, int]:
        floor, ceiling = self._sectors[self._sides[side][5]][:2]
        return floor, ceiling

    def _floor_polygons(self) -> Iterator[tuple[int, Polygon]]:
        whole: Polygon = [(-32768, -32768), (32767, -32768), (32767, 32767), (-32768, 32767)]
        stack = [(len(self._nodes) - 1, whole)]
        while stack:
            node, polygon = stack.pop()
            if not node & LEAF:
                x, y, dx, dy = self._nodes[node][:4]
                stack.append((self._nodes[node][12], right_part(polygon, x, y, dx, dy)))
                stack.append((self._nodes[node][13], right_part(polygon, x, y, -dx, -dy)))
                continue
            count, first = self._leaves[node & ~LEAF]
            for seg in self._segs[first : first + count]:
                a, b = (self._vertices[vertex] for vertex in self._lines[seg[3]][:2])
                a, b = (b, a) if seg[4] else (a, b)
                polygon = right_part(polygon, a[0], a[1], b[0] - a[0], b[1] - a[1])
            if len(polygon) >= 3 and 0.01 < area(polygon) < 1e8:
                yield node & ~LEAF, polygon
