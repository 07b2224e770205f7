"""Files that earlier versions wrote still load, and those of later versions are refused."""

import shutil

import h5py
import pytest

import tickproof as tp


@pytest.fixture
def kept(root):
    return root / "tests/formats"


def from_the_future(path, copy):
    with h5py.File(shutil.copy(path, copy), "r+") as file:
        file.attrs["format_version"] = 99
    return copy


def test_a_result_of_version_1_loads(kept, cli):
    run = tp.open(kept / "result_v1.h5")
    assert (run.attrs["format_version"], run.attrs["tick_rate"]) == (1, 60)
    assert dict(run.trajectory.sizes) == {"tick": 61, "actor": 2}
    assert run.trajectory.health.sel(actor="imp", tick=[30, 31]).values.tolist() == [100, 90]
    assert run.hits[["tick", "victim", "damage"]].values.tolist() == [[31, "imp", 10]]
    assert run.events.query("kind == 'aim'").detail.tolist() == ["head"]
    cli("diff", kept / "result_v1.h5", kept / "result_v1.h5")


def test_the_format_written_today_has_a_kept_file(kept, cover):
    assert (kept / f"result_v{tp.run(cover).attrs['format_version']}.h5").exists()


def test_a_newer_result_is_refused_by_name_and_left_alone(kept, cli, cover, tmp_path):
    (tmp_path / "golden").mkdir()
    newer = from_the_future(kept / "result_v1.h5", tmp_path / "golden/cover.h5")
    before = newer.read_bytes()
    with pytest.raises(tp.InputError, match=r"cover\.h5.*format_version is 99"):
        tp.open(newer)
    for arguments in (["check"], ["bless"], ["diff", kept / "result_v1.h5", newer]):
        assert "format_version is 99" in cli(*arguments, status=2).text
    assert newer.read_bytes() == before


def test_a_sweep_of_version_1_loads(kept):
    grid = tp.open_sweep(kept / "sweep_v1.h5")
    assert dict(grid.sizes) == {"player.autoaim.width": 2, "seed": 3}
    assert grid.damage.values.tolist() == [[0, 0, 0], [10, 10, 10]]
    assert grid.passed.values.tolist() == [[False] * 3, [True] * 3]
    assert grid.done.all()


def test_a_newer_sweep_is_refused_by_name_and_left_alone(kept, cli, cover, tmp_path):
    cli("sweep", cover, "--vary", "seed=1,2", "-o", "today.h5")
    with h5py.File(tmp_path / "today.h5") as today:
        assert (kept / f"sweep_v{today.attrs['format_version']}.h5").exists()
    newer = from_the_future(tmp_path / "today.h5", tmp_path / "newer.h5")
    before = newer.read_bytes()
    with pytest.raises(tp.InputError, match=r"newer\.h5.*format_version is 99"):
        tp.open_sweep(newer)
    refusal = cli("sweep", cover, "--vary", "seed=1,2", "-o", newer, status=2)
    assert "format_version is 99" in refusal.text
    assert newer.read_bytes() == before
