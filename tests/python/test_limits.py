"""Past each limit of docs/limits.md the refusal comes before the work: in little memory and CPU."""

import os
import resource
import struct
import subprocess
import sys
import zlib

import pytest

from gltf import Gltf

pytestmark = pytest.mark.unsanitized

PIXELS = "world = 'pixel'\n"


def within_a_gigabyte():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))  # Ends a hang. It does not measure speed.


def many_faces(path):
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 20_000_001)


def many_instances(path):
    file = Gltf()
    corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
    mesh = file.mesh(corners, indices=file.accessor([0, 1, 2] * 10_000, "u1"))
    file.add("scenes", nodes=[file.node(mesh=mesh) for _ in range(2001)])
    file.save(path)


def vast_image(path):
    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 0, 0, 0, 0)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND"))


def many_rows(path):
    path.write_text("name,x,y,z\n" + "a,0,0,0\n" * 10_000_000)


def long_chain(path):
    for link in range(65):
        path.with_stem("base" + "+" * link).write_text(f"extends = 'base{'+' * (link + 1)}.toml'")


def sparse(size):
    def make(path):
        path.touch()
        os.truncate(path, size)

    return make


SCENARIOS = {
    "ticks": ("duration = 2e6", None, None),
    "actors": ("[[actor]]\ntable = 'f.csv'", "f.csv", many_rows),
    "faces": ("level = { mesh = 'f.obj', up = 'z' }", "f.obj", many_faces),
    "instances": ("level.mesh = 'f.glb'", "f.glb", many_instances),
    "mesh bytes": ("level.mesh = 'f.glb'", "f.glb", sparse(2**31 + 1)),
    "scenario bytes": ("extends = 'f.toml'", "f.toml", sparse(2**26 + 1)),
    "pixels": (PIXELS + "terrain.size = [30000, 30000]", None, None),
    "image": (PIXELS + "terrain = { image = 'f.png', solid = 'dark' }", "f.png", vast_image),
    "nested lists": ("a = " + "[" * 100_000, None, None),
    "dotted keys": ("a." * 200_000 + "a = 1", None, None),
    "extends": ("extends = 'base.toml'", "base.toml", long_chain),
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_past_a_limit_is_refused(cli, tmp_path, name):
    text, file, make = SCENARIOS[name]
    (tmp_path / "s.toml").write_text(text)
    if file:
        make(tmp_path / file)
    assert "the limit" in cli("run", "s.toml", status=2, preexec_fn=within_a_gigabyte).stderr
    if file:
        (tmp_path / file).unlink()


@pytest.mark.parametrize(
    "axes", [["seed=1:1e11:1"], ["seed=1:4e7:1", "gravity=1:4e7:1", "duration=1:4e7:1"]]
)
def test_a_sweep_past_the_limit_is_refused(cli, cover, axes):
    vary = [word for axis in axes for word in ("--vary", axis)]
    done = cli("sweep", cover, *vary, "-o", "s.h5", status=2, preexec_fn=within_a_gigabyte)
    assert "the limit" in done.stderr


def test_python_refuses_too_many_points_cones_and_shots(root, cover):
    program = f"""
import pytest, tickproof as tp
level = tp.Level.load({str(root / "scenarios/walk/courtyard.obj")!r}, up="y")
table = dict(name=["a"], x=[1], y=[-1], z=[1], yaw=[0], pitch=[0])
axis = [step / 100 for step in range(1, 1000)]
for call in (
    lambda: tp.sweep({str(cover)!r}, dict(seed=range(40_000_000), gravity=range(40_000_000))),
    lambda: tp.autoaim.sweep(level, table, table, width=axis, height=axis, range=axis),
    lambda: tp.autoaim.shots(level, table, n=10**8 + 1),
):
    with pytest.raises(tp.InputError, match="limit|100000000"):
        call()
"""
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each reserves address space.
    command = [sys.executable, "-c", program]
    subprocess.run(command, check=True, env=one_thread, preexec_fn=within_a_gigabyte)
