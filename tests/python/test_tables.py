"""Tables as people save them, and in their engines' axes."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tickproof as tp
from gltf import Gltf

CLEAN = "name,x,y,z,yaw\na,1.5,-2,28,90\nb,1250.125,0,28,0\n"
FLOOR = {"min": [-512, -512, -16], "max": [512, 512, 0]}


@pytest.fixture
def actors(tmp_path):
    """Tick 0 of a scenario whose actors come from that CSV text."""

    def read(text, keys="", level=""):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        (tmp_path / "s.toml").write_text(
            f"duration = 0\n{level}\n[[actor]]\ntable = 't.csv'\n{keys}"
        )
        return tp.run(tmp_path / "s.toml").trajectory.isel(tick=0)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("-", "\N{MINUS SIGN}"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        '"name","x","y","z","yaw"\n"a","1,5","-2","28","90"\n"b","1250,125","0","28","0"\n',
        " Name , X ,Y,Z, Yaw (deg)\n a , 1.5,-2,28,90\nb,1250.125,0,28,0\n",
        'yaw,z,note,y,x,name,\n90,28,"two\nlines, ""quoted""",-2,1.5,a,\n0,28,,0,1250.125,b,\n',
        "Monsters of level 1,,,,\n\n" + CLEAN.replace("\nb", "\n,,,,\n\nb") + ",,,,\n",
    ],
)
def test_a_table_saved_another_way_reads_the_same(actors, text):
    assert actors(text).equals(actors(CLEAN))
    assert actors(text).x.values.tolist() == [1.5, 1250.125]


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("name,x,y,z\na,1.250,0,0", 1.25),
        ("name;x;y;z\na;1,250;0;0", 1.25),
        ("name;x;y;z\na;1.250;0.5;0", 1.25),
        ('name,x,y,z\na,"1,250","0,5",0', 1.25),
        ("name;x;y;z\na;1.250;0;0", None),
        ("name;x;y;z\na;1.250;0,5;0", None),
        ("name;x;y;z\na;1,250;0.5;0", None),
        ('name,x,y,z\na,"1,250",0,0', None),
        ("name\tx\ty\tz\na\t1,250\t0\t0", None),
    ],
)
def test_a_mark_that_may_separate_thousands_needs_the_file_to_settle_it(actors, text, x):
    if x is None:
        with pytest.raises(tp.InputError, match=r"t\.csv:2: 'x' is '1.250', whose mark"):
            actors(text)
    else:
        assert actors(text).x.item() == x


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,x,y,z\na,1,5,2,28", ":2: this row has 5 cells, but the header has 4"),
        ("name,x,y,z\na,1,2,28\nb,1,2", ":3: this row has 3 cells"),
        ("name,x,y,z\na,1,,28", ":2: 'y' is empty"),
        ("name,x,y,z\na,12 m,2,28", ":2: 'x' must be a finite number, not '12 m'"),
        ('name,x,y,z\na,"1,234.5",2,28', ":2: 'x' must be a finite number"),
        ("name,x,y,z\na,1,2,NaN", ":2: 'z' must be a finite number"),
        ('name,x,y,z\n"a,1,2,28', "quote is misplaced or never closed"),
        ("name,x,y,z,X\na,1,2,3,4", "more than one column is named 'x'"),
        ("name,x,y,z,yaw (rad)\na,1,2,3,1", "states a unit"),
        ("name,x,y\na,1,2", "no column 'z'"),
        ("name,x,y,z\n", "no rows"),
        (CLEAN + "Total,1251.625,-2,56,90", ":4: the last row, 'Total', looks like a summary"),
        ("a,1,2,28", "no header row"),
        (CLEAN.encode("utf-16"), "save the file as UTF-8"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(actors, text, message):
    with pytest.raises(tp.InputError, match=message):
        actors(text)


def test_scale_feet_radians_and_names(actors):
    text = "Who,PosX,PosY,PosZ,vy,SizeY,yaw\na,1,2,3,0.5,2,3.141592653589793\n"
    rename = "rename = { Who = 'name', PosX = 'x', PosY = 'y', PosZ = 'z' }"
    a = actors(text, f"engine = 'godot'\nscale = 32\nfeet = true\nradians = true\n{rename}")
    assert [a[c].item() for c in ("x", "y", "z", "vz", "yaw")] == [32, -96, 96, 16, -90]
    with pytest.raises(tp.InputError, match="no column 'Yow' to rename"):
        actors(CLEAN, "rename = { Yow = 'yaw' }")
    with pytest.raises(tp.InputError, match="no column 'z'; the columns are name, x, y"):
        actors("name,x,y\na,1,2", "engine = 'unity'")


def forward(engine, yaw, pitch):
    """Where a view with those angles looks, by the engine's own definitions and in its axes."""
    yaw, pitch = np.radians([yaw, pitch])
    level, rise = np.cos(pitch), np.sin(pitch)
    return {
        "unity": [np.sin(yaw) * level, -rise, np.cos(yaw) * level],
        "unreal": [np.cos(yaw) * level, np.sin(yaw) * level, rise],
        "godot": [-np.sin(yaw) * level, rise, -np.cos(yaw) * level],
    }[engine]


@pytest.mark.parametrize("engine", ["unity", "unreal", "godot"])
def test_a_shot_locks_on_what_it_faces_in_its_own_engine(engine):
    rng = np.random.default_rng(1)
    yaw, pitch = rng.uniform(0, 360, 50), rng.uniform(-80, 80, 50) % 360
    eyes = rng.uniform(-5, 5, (3, 50))
    ahead = eyes + 10 * np.array(forward(engine, yaw, pitch))
    shots = dict(zip("xyz", eyes, strict=True), yaw=yaw, pitch=pitch, frame=range(50))
    targets = dict(zip("xyz", ahead, strict=True), frame=range(50))
    cone = {"width": 0.01, "height": 0.01, "engine": engine, "scale": 32}
    assert_array_equal(tp.autoaim.query(tp.Level(), targets, shots, **cone).target, range(50))
    study = tp.autoaim.sweep(tp.Level(), targets, shots, range=[319, 321], **cone)
    assert study.lock_rate.values.ravel().tolist() == [0, 1]


def test_recorded_inputs_turn_the_way_they_did_in_the_engine(tmp_path):
    (tmp_path / "in.csv").write_text("Frame,yaw,turn\n1,90,\n2,,60\n")
    (tmp_path / "s.toml").write_text("""
        actor = [{ name = "a", position = [0, 0, 0], yaw = 45 }]
        input = [{ actor = "a", table = "in.csv", engine = "unity", rename = { Frame = "tick" } }]
    """)
    assert_allclose(tp.run(tmp_path / "s.toml").trajectory.yaw[:4, 0], [45, 0, -1, -2])
    (tmp_path / "in.csv").write_text("Frame,turn,Jump\n1,60,1\n")
    with pytest.raises(tp.InputError, match="'jump' would be ignored"):
        tp.run(tmp_path / "s.toml")


def scattered(z=28):
    rng = np.random.default_rng(2)
    x, y = rng.uniform(-500, 500, (2, 40))
    return pd.DataFrame({"name": range(40), "x": x, "y": y, "z": z, "yaw": 0, "pitch": 0})


def query(boxes, table, **keys):
    return tp.autoaim.query(tp.Level(box=boxes), table, table, **keys)


def test_a_table_in_other_axes_or_units_is_refused(actors):
    swapped = scattered().rename(columns={"y": "z", "z": "y"})
    with pytest.raises(tp.InputError, match=r"targets: its points mostly lie outside.*would fit"):
        query([FLOOR], swapped)
    with pytest.raises(tp.InputError, match="mostly lie outside"):
        query([FLOOR], scattered(), scale=100)
    query([FLOOR], swapped, engine="unity")
    query([FLOOR], swapped, allow_outside=True)
    level = "level.box = [{ min = [-512, -512, -16], max = [512, 512, 0] }]"
    with pytest.raises(tp.InputError, match=r"t\.csv: its points mostly lie outside"):
        actors(swapped.to_csv(), level=level)
    assert (actors(swapped.to_csv(), "engine = 'unity'", level).z == 28).all()


@pytest.mark.parametrize(
    "boxes",
    [
        [],
        [FLOOR],
        [{"min": [280, -64, 0], "max": [288, 64, 40]}],
        [{"min": [-4000, 20, 0], "max": [4000, 28, 400]}],
        [{"min": [-64, -64, -16], "max": [64, 64, 0]}],
        [{"min": [0, 0, 0], "max": [8, 300, 99]}, {"min": [0, 0, 0], "max": [300, 8, 99]}],
    ],
)
@pytest.mark.parametrize("z", [0, 28, 400])
def test_a_small_level_may_have_anything_around_it(boxes, z):
    assert len(query(boxes, scattered(z)).target) == 40


def test_a_table_from_unity_needs_to_know_where_a_gltf_level_is_from(tmp_path):
    file = Gltf()
    file.node(mesh=file.box([-5, -50, -50], [-4, 50, 50]))  # In Unity, x from 4 to 5.
    path = file.save(tmp_path / "a.glb")
    tables = {"x": [9], "y": 0, "z": 0}, {"x": [0], "y": 0, "z": 0, "yaw": 90, "pitch": 0}
    with pytest.raises(tp.InputError, match="must say where it is from"):
        tp.autoaim.query(tp.Level.load(path), *tables, engine="unity", scale=32)
    for keys, target in [({"engine": "unity"}, -1), ({"up": "y"}, 0)]:
        level = tp.Level.load(path, scale=32, **keys)
        assert tp.autoaim.query(level, *tables, engine="unity", scale=32).target == [target]
