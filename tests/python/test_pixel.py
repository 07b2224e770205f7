import struct
import zlib

import h5py
import numpy as np
import pytest

import tickproof as tp

ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
MASK = np.random.default_rng(1).integers(0, 2, (21, 67))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def packed(row, depth):
    bits = (row.reshape(-1, 1) >> np.arange(depth - 1, -1, -1)) & 1
    return np.packbits(bits.astype(np.uint8)).tobytes()


def png(samples, colour, depth, chunks=b"", interlaced=False, size=None):
    """Written here, so that the reader is not checked against its own library."""
    samples = np.asarray(samples)
    passes = [samples[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [samples]
    rows = b"".join(b"\0" + packed(row, depth) for one in passes if one.size for row in one)
    width, height = size or samples.shape[1::-1]
    header = struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlaced)
    body = chunk(b"IHDR", header) + chunks + chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + body + chunk(b"IEND", b"")


@pytest.fixture
def terrain_of(tmp_path):
    def load(image, solid=None):
        (tmp_path / "map.png").write_bytes(image)
        rule = f"solid = '{solid}'" if solid else ""
        scenario = tmp_path / "map.toml"
        scenario.write_text(f"world = 'pixel'\nduration = 0\n[terrain]\nimage = 'map.png'\n{rule}")
        return tp.run(scenario).terrain["initial"].to_numpy()

    return load


def every_kind():
    """MASK, in samples just either side of half, with the rule that reads it."""
    for depth in (1, 2, 4, 8, 16):
        level = 2 ** (depth - 1) - 1 + MASK
        yield level, GREY, depth, b"", "light"
        yield 2**depth - 1 - level, GREY, depth, b"", "dark"
        yield MASK, GREY, depth, chunk(b"tRNS", b"\0\0"), None
        if depth <= 8:
            greys = chunk(b"PLTE", bytes([127] * 3 + [128] * 3))
            yield MASK, PALETTE, depth, greys, "light"
            yield MASK, PALETTE, depth, greys + chunk(b"tRNS", bytes([127, 128])), None
            yield MASK, PALETTE, depth, greys + chunk(b"tRNS", b"\0"), "alpha"
        if depth >= 8:
            yield np.dstack([level] * 3), RGB, depth, b"", "light"
            yield np.dstack([MASK] * 3), RGB, depth, chunk(b"tRNS", bytes(6)), None
            yield np.dstack([1 - MASK, level]), GREY_ALPHA, depth, b"", None
            yield np.dstack([1 - MASK] * 3 + [level]), RGBA, depth, b"", None


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    "gamma", [b"", chunk(b"gAMA", struct.pack(">I", 100_000))], ids=["", "gAMA"]
)
def test_every_kind_of_png_gives_the_same_terrain(terrain_of, interlaced, gamma):
    for samples, colour, depth, chunks, solid in every_kind():
        image = png(samples, colour, depth, gamma + chunks, interlaced)
        assert (terrain_of(image, solid) == MASK).all(), (colour, depth, solid)


@pytest.mark.parametrize("interlaced", [False, True])
def test_sixteen_bit_samples_are_read_whole(terrain_of, interlaced):
    image = png([[0, 255, 65280, 65535]], GREY, 16, interlaced=interlaced)
    assert terrain_of(image, "light").tolist() == [[0, 0, 1, 1]]


def test_an_opaque_image_must_say_what_is_solid(terrain_of):
    for image in png(MASK, GREY, 1), png(np.dstack([MASK, MASK * 0 + 255]), GREY_ALPHA, 8):
        with pytest.raises(tp.InputError, match=r'map\.png.*no transparency.*"dark" or "light"'):
            terrain_of(image)


def test_any_damage_to_a_png_is_refused(terrain_of):
    image = png(MASK[:3, :9], GREY, 8, chunk(b"gAMA", struct.pack(">I", 45455)))
    flipped = [image[:at] + bytes([image[at] ^ 4]) + image[at + 1 :] for at in range(len(image))]
    short = png(MASK[:3], GREY, 8, size=(67, 4))
    past_palette = png(MASK * 2, PALETTE, 8, chunk(b"PLTE", bytes(6)))
    for damaged in [*flipped, *(image[:at] for at in range(len(image))), short, past_palette]:
        with pytest.raises(tp.InputError, match=r"map\.png.*(damaged|not a PNG)"):
            terrain_of(damaged, "light")


@pytest.mark.parametrize("size", [(32769, 1), (32768, 8193), (2**31 - 1, 2**31 - 1)])
def test_an_oversized_png_is_refused_from_its_header(terrain_of, size):
    with pytest.raises(tp.InputError, match="beyond the limit"):
        terrain_of(png(MASK, GREY, 1, size=size), "light")


def test_edits_rebuild_the_terrain_of_any_tick(root):
    scenario = root / "scenarios/pixel/girder.toml"
    run = tp.run(scenario)
    assert run.terrain["initial"].dims == ("y", "x")
    assert (run.terrain_at(0) == run.terrain["initial"]).all()
    for tick in (1, 100, 101, 126, 150):
        shorter = tp.run(scenario, set={"duration": tick / 50})
        assert (run.terrain_at(tick) == shorter.terrain["final"]).all()
    assert int(run.terrain_at(1).sum()) == int(run.terrain["initial"].sum()) + 512
    with pytest.raises(tp.InputError, match="no tick 151"):
        run.terrain_at(151)


def test_a_difference_says_how_many_pixels_and_where(cli, root, tmp_path):
    scenario = root / "scenarios/pixel/shotgun.toml"
    cli("run", scenario, "-o", "a.h5")
    cli("run", scenario, "-o", "b.h5", "--set", "weapons.shotgun.radius=25")
    with h5py.File(tmp_path / "a.h5") as a, h5py.File(tmp_path / "b.h5") as b:
        y, x = np.nonzero(a["terrain/final"][:] != b["terrain/final"][:])
    where = f"x {x.min()} to {x.max()}, y {y.min()} to {y.max()}"
    assert (
        f"/terrain/final: {len(x)} pixels differ, in {where}"
        in cli("diff", "a.h5", "b.h5", status=1).text
    )


@pytest.mark.parametrize(
    ("scenario", "tick", "said"),
    [
        ("walk", 30, "rises 7 pixels, and max_step is 6"),
        ("walk", 30, "has a gap of 15 pixels"),
        ("walk", 30, "drops 7 pixels"),
        ("shotgun", 26, "hit_actor"),
        ("airstrike_aiming", 1, "119.2"),
        ("mine", 47, "out_of_range"),
        ("rope", 30, "taut"),
        ("match", 5, "turn 1 of team red"),
    ],
)
def test_explain_gives_reasons(cli, root, scenario, tick, said):
    assert said in cli("explain", root / f"scenarios/pixel/{scenario}.toml", "--tick", tick).text


@pytest.mark.parametrize(
    "change",
    [{"weapons.grenade.fuse": 4}, {"weapons.dynamite.damage": 60}, {"weapons.shotgun.radius": 22}],
)
def test_the_match_script_survives_tuning(root, change):
    assert tp.run(root / "scenarios/pixel/match.toml", set=change).failures == []
