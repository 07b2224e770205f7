"""Terrain beside plain loops over a byte a pixel."""

from collections.abc import Iterator

from bench.harness import Row, output_of, peer, require

WORK = {
    "craters": ("craters of radius 48", 4),
    "lines": ("lines", 2),
    "girders": ("girder tests", 4),
}


def rows() -> Iterator[Row]:
    for line in output_of(peer("terrain_bytes")).splitlines():
        name, count, ours, plain, our_answer, plain_answer = line.split()
        require(our_answer == plain_answer, f"{name} give {our_answer}, not {plain_answer}")
        what, ratio = WORK[name]
        work = f"{int(count):,} {what} on a 4096x2048 map"
        yield Row(work, float(ours), "a byte a pixel", float(plain), at_least=ratio)
