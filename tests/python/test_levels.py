"""Users' levels: OBJ and glTF, their nodes, and `inspect`."""

import json
import re
import struct
import zlib

import jsonschema
import numpy as np
import pytest
import tomllib
from numpy.testing import assert_allclose, assert_array_equal

import tickproof as tp
from gltf import Gltf

FLAT = [[1, 0, 0], [0, 0, -1], [0, 0, 0]]  # Faces up, in glTF's axes.
HALF = 0.5**0.5


def normals(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


@pytest.fixture
def obj(tmp_path):
    def load(text, **keys):
        (tmp_path / "a.obj").write_bytes(text.encode())
        return tp.Level.load(tmp_path / "a.obj", **(keys or {"up": "z"})).triangles

    return load


@pytest.fixture
def load(tmp_path):
    return lambda file, **keys: tp.Level.load(file.save(tmp_path / "a.glb"), **keys).triangles


def lone(vertices=FLAT, **node):
    file = Gltf()
    file.node(mesh=file.mesh(vertices), **node)
    return file


@pytest.mark.parametrize(
    ("keys", "corner"),
    [
        ({"up": "y"}, [1, -3, 2]),
        ({"up": "z", "scale": 2}, [2, 4, 6]),
        ({"engine": "godot"}, [1, -3, 2]),
        ({"engine": "unity"}, [1, 3, 2]),
        ({"engine": "unreal"}, [1, -2, 3]),
    ],
)
def test_obj_axes_never_turn_a_shape_inside_out(obj, keys, corner):
    solid = obj("v 1 2 3\nv 2 2 3\nv 1 3 3\nv 1 2 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", **keys)
    assert_array_equal(solid[0, 0], corner)
    volume = np.einsum("ij,ij", solid[:, 0], normals(solid)) / 6
    assert volume == pytest.approx(keys.get("scale", 1) ** 3 / 6)


def test_negative_obj_indices_count_from_the_latest_vertex(obj):
    layer = "v 0 0 {0}\nv 1 0 {0}\nv 0 1 {0}\nf -3 -2 -1\n"
    assert obj(layer.format(0) + layer.format(50))[:, :, 2].tolist() == [[0] * 3, [50] * 3]


@pytest.mark.parametrize("first", range(4))
def test_a_concave_face_keeps_its_notch(obj, first):
    face = " ".join(str((first + i) % 4 + 1) for i in range(4))
    triangles = obj(f"v 0 0 0\nv 50 20 0\nv 100 0 0\nv 50 100 0\nf {face}\n")
    assert normals(triangles)[:, 2].tolist() == [4000, 4000]

    def covers(point):
        sides = np.cross(np.roll(triangles, -1, axis=1) - triangles, point - triangles)
        return (sides[..., 2] >= 0).all(axis=1).any()

    assert covers([50, 50, 0]) and not covers([50, 10, 0])


def test_obj_as_tools_write_it(obj):
    text = (
        "\ufeff# a\r\nmtllib gone.mtl\r\nv 0 0 0 1 0 0\r\nv\t1e0 +0 0 # b\r\n  v 0 1. \\\r\n 0\r\n"
        "vt 0 0\r\nvn 0 0 1\r\nusemtl m\r\ns off\r\nl 1 2\r\nf 1/1/1 2//1 3/1"
    )
    assert obj(text).tolist() == [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("f 0 1 2", "a.obj:4: a face names vertex '0'"),
        ("f -4 1 2", "a.obj:4: a face names vertex '-4'"),
        ("f 1 2 4", "a.obj:4: a face names vertex '4'"),
        ("f 1 2", "a.obj:4: a face needs three corners"),
        ("v 1,5 0 0", "a.obj:4: '1,5' is not a finite number"),
        ("v nan 0 0", "a.obj:4: 'nan' is not"),
        ("v 1e10 0 0\nf 1 2 4", "past the limit"),
        ("", "no faces"),
    ],
)
def test_a_bad_obj_is_refused_at_its_line(obj, last, message):
    with pytest.raises(tp.InputError, match=message):
        obj("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + last)


def test_obj_objects_and_groups_are_nodes(obj):
    text = "v 0 0 0\nv 1 0 0\nv 0 1 0\no Big Room\nf 1 2 3\ng lamp\nf 2 3 1\no Sky\nf 3 1 2\n"
    assert len(obj(text, up="z", include=["Big Room"])) == 2
    assert obj(text, up="z", exclude=["lamp", "S*"])[:, 0].tolist() == [[0, 0, 0]]


@pytest.mark.parametrize(
    ("parent", "child"),
    [
        ({"translation": [10, 0, 0], "scale": [2, 2, 2]}, {"translation": [0, 3, 0]}),
        (
            {"matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1]},
            {"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1]},
        ),
    ],
)
def test_a_parents_transform_reaches_its_childs_vertices(load, parent, child):
    file = lone(**child)
    file.node(children=[0], **parent)
    assert_array_equal(load(file)[0, 0], [12, 0, 6])


def test_a_node_scales_then_turns_then_moves(load):
    file = lone(scale=[3, 1, 1], rotation=[0, HALF, 0, HALF], translation=[0, 5, 0])
    assert_allclose(load(file, scale=2)[0, 0], [0, 6, 10], atol=1e-12)


@pytest.mark.parametrize("scale", [[1, 1, 1], [-1, 1, 1], [-1, 1, -1]])
def test_a_mirrored_floor_still_faces_up(load, scale):
    assert_array_equal(normals(load(lone(scale=scale))), [[0, 0, 1]])


@pytest.mark.parametrize(
    ("engine", "exported"), [("godot", [1, 2, -3]), ("unity", [-1, 2, 3]), ("unreal", [1, 2, -3])]
)
def test_an_engines_export_meets_its_own_coordinates(load, engine, exported):
    unit = 100 if engine == "unreal" else 1
    file = lone([exported, [0, 0, 0], [0, 1, 0]])
    assert_array_equal(load(file, engine=engine)[0, 0], np.multiply([1, 3, 2], unit))


def test_every_container_gives_the_same_level(tmp_path):
    file = lone()
    file.add("images", uri="missing.png")
    file.json["extensionsRequired"] = ["KHR_texture_transform"]
    for name, beside in [("a.GLB", None), ("b.gltf", None), ("c.gltf", "c data.bin")]:
        level = tp.Level.load(file.save(tmp_path / name, beside))
        assert level.triangles.tolist() == [[[1, 0, 0], [0, 1, 0], [0, 0, 0]]]


def test_a_buffer_is_an_input_of_the_run_and_an_image_is_not(tmp_path, cli):
    file = lone()
    file.add("images", uri="a.png")
    file.save(tmp_path / "a.gltf", "a.bin")
    (tmp_path / "a.png").write_text("not an image")
    (tmp_path / "a.toml").write_text("level.mesh = 'a.gltf'")
    assert "is an input" in cli("run", "a.toml", "-o", "a.bin", status=2).text
    cli("run", "a.toml", "-o", "a.png")
    (tmp_path / "a.bin").unlink()
    assert "a.gltf: cannot read a.bin" in cli("run", "a.toml", status=2).text


@pytest.mark.parametrize(
    ("mode", "order", "count"),
    [(4, [0, 1, 2, 0, 2, 3], 2), (5, [0, 1, 3, 2], 2), (6, [0, 1, 2, 3], 2), (1, [0, 1], 0)],
)
@pytest.mark.parametrize("kind", ["u1", "u2", "u4"])
def test_lists_strips_and_fans_face_one_way(load, mode, order, count, kind):
    file = lone()
    square = [[0, 0, 0], [2, 0, 0], [2, 0, -2], [0, 0, -2]]
    file.node(mesh=file.mesh(square, mode=mode, indices=file.accessor(order, kind)))
    assert normals(load(file))[1:].tolist() == [[0, 0, 4]] * count


def test_sparse_interleaved_and_quantised_vertices(load):
    file = Gltf(extensionsRequired=["KHR_mesh_quantization"])
    sparse = {
        "count": 1,
        "indices": {"bufferView": file.view([1], "u2"), "componentType": 5123},
        "values": {"bufferView": file.view([7, 8, 9], "f4")},
    }
    mixed = file.view([[9, *vertex] for vertex in FLAT], "f4", byteStride=16)
    for accessor in (
        file.accessor(FLAT, sparse=sparse),
        file.add("accessors", componentType=5126, count=3, type="VEC3", sparse=sparse),
        file.accessor(FLAT, bufferView=mixed, byteOffset=4),
        file.accessor([[32767, 0, 0], [0, 0, -32768], [0, 0, 0]], "i2", normalized=True),
    ):
        file.node(mesh=file.mesh(accessor))
    changed, from_zeros, interleaved, quantised = load(file, up="z").tolist()
    assert changed == [FLAT[0], [7, 8, 9], FLAT[2]]
    assert from_zeros == [[0, 0, 0], [7, 8, 9], [0, 0, 0]]
    assert interleaved == quantised == FLAT


def test_instances_morphs_and_skins_are_where_they_are_drawn(load):
    file = Gltf()
    copies = {"attributes": {"TRANSLATION": file.accessor([[1, 0, 0], [2, 0, 0]])}}
    file.node(
        mesh=file.mesh(FLAT), scale=[10, 1, 1], extensions={"EXT_mesh_gpu_instancing": copies}
    )
    file.node(mesh=file.mesh(FLAT, targets=[{"POSITION": file.accessor([[8, 0, 0]] * 3)}]))
    file.json["meshes"][-1]["weights"] = [0.5]
    binding = {
        "JOINTS_0": file.accessor([[0] * 4] * 3, "u1"),
        "WEIGHTS_0": file.accessor([[1, 0, 0, 0]] * 3),
    }
    file.node(mesh=file.mesh(FLAT, binding), skin=0, translation=[999, 0, 0])
    unbind = file.accessor([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -40, 0, 0, 1]])
    file.add("skins", joints=[file.node(translation=[100, 0, 0])], inverseBindMatrices=unbind)
    assert load(file)[:, 0, 0].tolist() == [20, 30, 5, 61]


def test_only_one_scene_is_read(load):
    file = lone()
    file.node(mesh=0, translation=[0, 7, 0])
    file.json |= {"scene": 1, "scenes": [{"name": "menu", "nodes": [0]}, {"nodes": [1]}]}
    assert load(file)[:, 0, 2].tolist() == [7]
    assert load(file, scene="menu")[:, 0, 2].tolist() == [0]
    with pytest.raises(tp.InputError, match="no scene named 'Menu'; did you mean 'menu'"):
        load(file, scene="Menu")


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        (None, {"extensionsRequired": ["KHR_draco_mesh_compression"]}, "KHR_draco_mesh_compr"),
        (None, {"asset": {"version": "1.0"}}, "export glTF 2.0"),
        (None, {"scenes": [{"nodes": []}]}, "no triangles"),
        (None, {"scenes": [{"nodes": [0, 0]}]}, "two parents"),
        ("nodes", {"mesh": 3}, "refers to mesh 3"),
        ("nodes", {"scale": [2]}, "wrong count"),
        ("nodes", {"rotation": [0, 0, 0, 0]}, "NaN"),
        ("accessors", {"count": 6}, "too short"),
        ("accessors", {"count": 2}, "make no triangles"),
        ("accessors", {"byteOffset": 2**63}, "too short"),
        ("bufferViews", {"byteLength": 4000}, "too short"),
        ("meshes", {"primitives": [{}]}, "not sound glTF"),
    ],
)
def test_a_bad_gltf_is_refused_with_its_cause(load, section, change, message):
    file = lone()
    (file.json[section][0] if section else file.json).update(change)
    with pytest.raises(tp.InputError, match=r"a\.glb: .*" + message):
        load(file)


@pytest.mark.parametrize("name", ["a.glb", "a.gltf"])
def test_a_file_cut_anywhere_is_refused(tmp_path, name):
    whole = lone().save(tmp_path / name).read_bytes()
    for size in range(0, len(whole), 9):
        (tmp_path / name).write_bytes(whole[:size])
        with pytest.raises(tp.InputError, match=re.escape(name)):
            tp.Level.load(tmp_path / name)


@pytest.fixture
def yard(root):
    return root / "examples/level/yard.toml"


def start(yard, **overrides):
    first = tp.run(yard, set={"expect.0.count": [0, 9], **overrides}).trajectory.isel(tick=0)
    return [float(first[axis].sel(actor="player")) for axis in "xyz"]


def test_the_example_passes(cli, yard):
    assert "passed: 3 expectations" in cli("run", yard).text


def test_the_schema_allows_nodes_and_engines(cli, yard):
    scenario = tomllib.loads(yard.read_text())
    scenario["actor"].append({"table": "a.csv", "engine": "unity", "scale": 32})
    scenario["input"].append({"table": "b.csv", "rename": {"Frame": "tick"}})
    jsonschema.validate(scenario, json.loads(cli("schema").stdout))


def test_a_node_gives_a_position(yard):
    assert_allclose(start(yard), [-192, 64, 28])
    assert_allclose(start(yard, **{"level.scale": 64}), [-384, 128, 28])
    assert_allclose(start(yard, **{"player.position": "Goal"}), [192, 64, 60])


def test_a_misspelt_node_is_an_error(cli, yard):
    for change, message in [
        ("player.position=Spwan", "no node named 'Spwan'; did you mean 'Spawn'"),
        ("level.exclude=['Decro']", "matches no node"),
        ("level.include=['Spawn']", "leave no triangles"),
    ]:
        assert message in cli("run", yard, "--set", change, status=2).text


def test_inspect_shows_wrong_units_and_axes(cli, tmp_path):
    file = Gltf()
    file.node("Floor", mesh=file.box([-8, -1, -4], [8, 0, 4]))
    file.node("Spawn", translation=[1, 2, 3])
    file.save(tmp_path / "a.glb")
    report = json.loads(cli("inspect", "a.glb", "--scale", 32, "--json").stdout)
    assert (report["triangles"], report["floor_area"], report["notes"]) == (12, 512 * 256, [])
    assert report["bounds"] == {"min": [-256, -128, -32], "max": [256, 128, 0]}
    assert report["nodes"][1]["position"] == [32, -96, 64]
    assert "in metres?" in cli("inspect", "a.glb").text
    assert "is 'up' right?" in cli("inspect", "a.glb", "--scale", 32, "--up", "z").text


def test_inspect_describes_a_result(cli, root):
    report = json.loads(cli("inspect", root / "golden/autoaim/cover.h5", "--json").stdout)
    assert report["tables"]["trajectory"]["rows"] == 61
    assert report["attributes"]["tick_rate"] == 60


def test_inspect_does_not_print_the_mesh_that_a_result_stores(cli, root):
    golden = root / "golden/walk/courtyard.h5"
    assert "level_obj" in json.loads(cli("inspect", golden, "--json").stdout)["attributes"]
    assert "level_obj" not in cli("inspect", golden).stdout


def test_inspect_draws_a_terrain_image(cli, tmp_path):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 4, 1, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes([0, 255, 0, 0, 0]))
    png = b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")
    (tmp_path / "a.png").write_bytes(png)
    assert "dark, assumed" in cli("inspect", "a.png").text
    assert "3 pixels, 75.0%\n.###\n" in cli("inspect", "a.png").text
    assert "1 pixels, 25.0%\n#...\n" in cli("inspect", "a.png", "--solid", "light").text
    (tmp_path / "a.png").write_bytes(png[:45])
    assert "damaged" in cli("inspect", "a.png", status=2).text


@pytest.fixture
def wall(root):
    return root / "examples/level/wall.toml"


def first_debris(run):
    rows = run.bodies.groupby("name").first()
    return rows[["x", "y", "z"]].to_numpy(), rows[["size_x", "size_y", "size_z"]].to_numpy()


def test_a_walls_parts_appear_at_its_bones(cli, wall):
    cli("run", wall)
    places, sizes = first_debris(tp.run(wall))
    assert_allclose(places, [[0, -16, 16], [0, 16, 16], [0, -16, 48], [0, 16, 48]], atol=1e-4)
    assert_allclose(sizes, [[16, 32, 32]] * 4)


def test_a_walls_broken_shape_still_blocks(cli, wall):
    text = cli("run", wall, "--set", "player.position.y=48", status=1).text
    assert "wall_broken" in text and "player.x is -24" in text


def test_a_walls_model_turns_and_fills_a_box(wall):
    box = {"wall.min": [-8, -256, 0], "wall.max": [24, 256, 192], "wall.yaw": 180}
    places, sizes = first_debris(tp.run(wall, set=box))
    assert_allclose(places[0], [8, 64, 32], atol=1e-4)
    assert_allclose(sizes[0], [32, 128, 64])


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Wall", "part_1"], "needs a mesh named 'intact'"),
        (["intact", "Partition"], "this has 0"),
        (["intact", "part_1", "anchor_2"], "'anchor_2' needs exactly one part named 'part_2'"),
    ],
)
def test_a_walls_model_must_have_its_nodes(wall, tmp_path, names, message):
    file = Gltf()
    for name in names:
        file.node(name, mesh=file.box([0, 0, 0], [1, 1, 1]))
    with pytest.raises(tp.InputError, match=message):
        tp.run(wall, set={"wall.model": file.save(tmp_path / "a.glb")})
