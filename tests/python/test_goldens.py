"""check, bless and diff from the command line: above all, that they can fail."""

import json
import shutil
import xml.etree.ElementTree as ET

import h5py
import numpy as np
import pytest

import tickproof as tp


@pytest.fixture
def golden(cli, cover, tmp_path):
    cli("bless")
    return tmp_path / "golden/cover.h5"


def rewrite(path, name, change):
    with h5py.File(path, "r+") as file:
        values, dtype = change(file[name][...]), file[name].dtype
        del file[name]
        file.create_dataset(name, data=values, dtype=dtype)


def set_cell(path, name, index, value):
    with h5py.File(path, "r+") as file:
        file[name][index] = value


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_blessed_suite_passes_and_a_second_bless_touches_nothing(cli, golden):
    assert "1 passed, 0 failed" in cli("check").stdout
    before = [path.stat().st_mtime_ns for path in golden.parent.iterdir()]
    assert "0 written, 1 unchanged" in cli("bless").stdout
    assert [path.stat().st_mtime_ns for path in golden.parent.iterdir()] == before
    assert "tick 31: aim player imp head" in golden.with_suffix(".txt").read_text()


def test_one_unit_in_the_last_place_fails_and_is_named(cli, golden):
    set_cell(golden, "trajectory/x", (40, 1), np.nextafter(320, 321))
    text = cli("check", status=1).stdout
    assert "scenarios/cover.toml" in text
    assert "tick 40: imp.x is 320, was 320.00000000000006" in text


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_what_is_not_finite_fails_on_either_side_or_both(cli, golden, tmp_path, bad):
    broken = shutil.copy(golden, tmp_path / "broken.h5")
    set_cell(broken, "trajectory/x", (40, 0), bad)
    for pair in [(broken, golden), (golden, broken), (broken, broken)]:
        assert "tick 40: player.x" in cli("diff", *pair, "--atol", "0.001", status=1).stdout


@pytest.mark.parametrize(
    ("change", "shape"),
    [
        (lambda x: x[:-1], "60x2"),
        (lambda x: np.vstack([x, x[-1:]]), "62x2"),
        (lambda x: x[:, :1], "61x1"),
        (lambda x: x[:0], "0x2"),
    ],
)
def test_a_different_shape_fails_and_prints_both(cli, golden, tmp_path, change, shape):
    other = shutil.copy(golden, tmp_path / "other.h5")
    rewrite(other, "trajectory/x", change)
    for pair in [(other, golden), (golden, other)]:
        text = cli("diff", *pair, status=1).stdout
        assert shape in text
        assert "61x2" in text


def test_a_missing_row_or_column_fails(cli, golden):
    with h5py.File(golden) as file:
        columns = list(file["hits"])
    for column in columns:
        rewrite(golden, f"hits/{column}", lambda rows: rows[:0])
    assert "hit" in cli("check", status=1).stdout
    cli("bless")
    with h5py.File(golden, "r+") as file:
        del file["trajectory/pitch"]
    assert "/trajectory/pitch" in cli("check", status=1).stdout


def test_tolerances_apply_to_measurements_alone(cli, golden, tmp_path):
    other = shutil.copy(golden, tmp_path / "other.h5")
    set_cell(other, "trajectory/x", (3, 1), 320.25)
    cli("diff", other, golden, "--atol", "0.25")
    cli("diff", other, golden, "--rtol", "0.001")
    cli("diff", other, golden, "--atol", "0.2", status=1)
    set_cell(other, "hits/tick", 0, 32)
    cli("diff", other, golden, "--atol", "5", status=1)


def test_a_missing_golden_fails_and_is_not_written(cli, cover, tmp_path):
    assert "golden/cover.h5 is missing" in cli("check", status=1).stdout
    assert not (tmp_path / "golden").exists()


def test_an_empty_suite_and_a_golden_without_a_scenario_fail(cli, cover, golden):
    cover.rename(cover.with_name("_base.toml"))
    text = cli("check", status=1).stdout
    assert "there is no scenario" in text
    assert "this golden has no scenario" in text


def test_bless_notes_a_golden_without_a_scenario_and_keeps_it(cli, golden):
    orphan = shutil.copy(golden, golden.with_name("gone.h5"))
    assert "0 written, 1 unchanged, 0 refused" in cli("bless").stdout
    cases = json.loads(cli("check", "--json", "--report", "pages", status=1).stdout)["cases"]
    assert [case["orphan"] for case in cases] == [False, True]
    assert orphan.exists()


def test_scenarios_that_share_a_level_give_what_each_gives_alone(cli, tmp_path):
    def add(name, keys="", mesh="floor.obj"):
        (tmp_path / f"scenarios/{name}.toml").write_text(
            f'level = {{ mesh = "{mesh}", up = "z"{keys} }}\n'
            '[[actor]]\nname = "p"\nposition = [0, 0, 99]\n[actor.walk]\n'
        )
        return name

    for folder, z in ("low", 8), ("high", 16):
        (tmp_path / "scenarios" / folder).mkdir(parents=True)
        corners = f"v -99 -99 {z}\nv 99 -99 {z}\nv 0 99 {z}\n"
        (tmp_path / "scenarios" / folder / "floor.obj").write_text(corners + "f 1 2 3\n")
    floors = {
        add("low/a"): 8,
        add("low/b"): 8,
        add("low/scaled", ", scale = 3"): 24,
        add("high/a"): 16,
        add("high/other", mesh="../low/floor.obj"): 8,
    }
    cli("bless")
    for name, floor in floors.items():
        golden = tmp_path / f"golden/{name}.h5"
        assert tp.open(golden).trajectory.z[-1, 0] == pytest.approx(floor + 28, abs=0.1)
        cli("run", f"scenarios/{name}.toml", "--compress", "-o", "alone.h5")
        assert (tmp_path / "alone.h5").read_bytes() == golden.read_bytes()


def test_bless_refuses_a_run_whose_expectations_fail(cli, cover, golden):
    before = golden.read_bytes()
    edit(cover, "width = 10", "width = 6")
    assert "expected 1 'aim' event" in cli("bless", status=1).stdout
    assert golden.read_bytes() == before


def test_a_cut_off_golden_is_bad_input_and_bless_mends_it(cli, golden):
    golden.write_bytes(golden.read_bytes()[: golden.stat().st_size // 2])
    assert "golden/cover.h5: this result is damaged or cut off" in cli("check", status=2).stdout
    cli("bless")
    cli("check")


def test_one_bad_scenario_does_not_stop_the_suite(cli, cover, golden, tmp_path):
    (cover.parent / 'a <&"> b.toml').write_text("durration = 1")
    shutil.copy(cover, cover.with_name("unblessed.toml"))
    report = json.loads(cli("check", "--json", "--junit", "out/j.xml", "-j", "2", status=2).stdout)
    assert [case["status"] for case in report["cases"]] == ["bad_input", "passed", "failed"]
    suite = ET.parse(tmp_path / "out/j.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert suite[0].get("name") == 'scenarios/a <&"> b.toml'


def test_goldens_can_lie_anywhere(cli, cover, tmp_path):
    (tmp_path / "cases/deep").mkdir(parents=True)
    shutil.copy(cover, tmp_path / "cases/deep/one.toml")
    assert "--golden" in cli("check", "cases", status=2).stderr
    cli("bless", "cases", "--golden", "kept")
    cli("check", "cases/deep/one.toml", "--golden", "kept/deep")
    assert tp.check(tmp_path / "cases", golden=tmp_path / "kept")
    assert not tp.check(tmp_path / "cases", golden=tmp_path / "elsewhere")


def test_folders_differ_if_either_lacks_a_result(cli, golden, tmp_path):
    shutil.copytree(golden.parent, tmp_path / "copy")
    cli("diff", "golden", "copy")
    shutil.copy(golden, tmp_path / "copy/extra.h5")
    cli("diff", "golden", "copy", status=1)
    cli("diff", "copy", "golden", status=1)
