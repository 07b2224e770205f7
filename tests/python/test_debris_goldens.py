"""A golden with debris is exact on its own platform, and holds debris to account on another."""

import os
import shutil

import h5py
import numpy as np
import pytest

SCENARIO = "scenarios/wall.toml"
GOLDEN = "golden/wall.h5"


@pytest.fixture
def edit(root, cli, tmp_path):
    """Blesses a broken wall. Gives a function that makes an edited copy of the golden."""
    (tmp_path / "scenarios").mkdir()
    text = (root / "scenarios/fixtures/breakable_wall.toml").read_text()
    (tmp_path / SCENARIO).write_text(text.replace("duration = 4", "duration = 12"))
    cli("bless")

    def edited(column="bodies/x", ticks=(0, 0), by=0, platform="another", to="edited.h5"):
        if to != GOLDEN:
            shutil.copy(tmp_path / GOLDEN, tmp_path / to)
        with h5py.File(tmp_path / to, "r+") as file:
            tick = file[column].parent["tick"][:]
            values = file[column][:]
            values[(ticks[0] <= tick) & (tick <= ticks[1])] += by
            file[column][:] = values
            if platform:
                file.attrs["platform"] = platform
        return to

    return edited


def test_on_its_own_platform_debris_is_exact(cli, edit):
    assert "debris" not in cli("check").text
    edit("bodies/x", (300, 300), 1e-9, platform=None, to=GOLDEN)
    assert "tick 300" in cli("check", status=1).text


def test_on_another_it_may_drift_and_bless_leaves_it_alone(cli, edit, tmp_path):
    edit("bodies/x", (32, 39), 0.3, to=GOLDEN)  # As it does between x86-64 and arm64.
    edit("bodies/speed", (32, 34), 25, to=GOLDEN)
    edit("bodies/x", (40, 999), 5, to=GOLDEN)
    assert "debris was not compared exactly" in cli("check").text
    before = (tmp_path / GOLDEN).read_bytes()
    assert "0 written" in cli("bless").text
    assert (tmp_path / GOLDEN).read_bytes() == before


@pytest.mark.parametrize(
    ("column", "ticks", "by", "said"),
    [
        ("bodies/x", (31, 31), 0.1, "tick 31"),
        ("bodies/x", (32, 32), 4, "tick 32"),
        ("bodies/speed", (31, 31), 1, "tick 31"),
        ("bodies/z", (100, 999), -200, "the middle of the debris of wall"),
        ("bodies/energy", (90, 90), 1e6, "of its start"),
        ("bodies/speed", (100, 999), 1, "is above 0"),
        ("bodies/crossings", (200, 999), 1, "crossings"),
        ("bodies/qx", (200, 200), np.nan, "nan"),
        ("trajectory/x", (200, 200), 1e-9, "player.x"),
    ],
)
def test_on_another_wrong_debris_still_fails(cli, edit, column, ticks, by, said):
    assert said in cli("diff", edit(column, ticks, by), GOLDEN, status=1).text


def test_a_changed_push_fails_on_another_platform(cli, edit, tmp_path):
    edit(to=GOLDEN)
    scenario = tmp_path / SCENARIO
    scenario.write_text(scenario.read_text().replace("push = 300", "push = 302"))
    assert "speed" in cli("check", status=1).text


def test_the_goldens_pass_with_the_maths_of_a_cpu_without_fma(cli, root, tmp_path):
    for folder in ("scenarios", "golden"):
        shutil.copytree(root / folder / "fixtures", tmp_path / folder)
    before = {file: file.read_bytes() for file in (tmp_path / "golden").iterdir()}
    environment = os.environ | {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2"}
    cli("check", env=environment)
    cli("bless", env=environment)
    assert {file: file.read_bytes() for file in before} == before


def test_only_a_result_with_a_wall_names_its_platform(root):
    for name, named in [("breakable_wall", True), ("trap_plate", False)]:
        with h5py.File(root / f"golden/fixtures/{name}.h5") as file:
            assert ("platform" in file.attrs) == named
