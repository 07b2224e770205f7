"""Running scenarios, and the files that they give."""

import shutil

import h5py
import pytest
import tomllib
import xarray as xr

import tickproof as tp


def test_the_file_opens_without_tickproof(cli, cover, tmp_path):
    cli("run", cover, "-o", "run.h5", "--set", "player.autoaim.width=14")
    with h5py.File(tmp_path / "run.h5") as file:
        assert file.attrs["format_version"] == 1
        assert tomllib.loads(file.attrs["overrides"]) == {"player.autoaim.width": 14}
        assert tomllib.loads(file.attrs["scenario"])["actor"][0]["autoaim"]["range"] == 1024
        assert file["events/detail"].asstr()[0] == "head"
        assert file["bodies/name"].shape == (0,)
    with xr.open_dataset(tmp_path / "run.h5", group="trajectory", engine="h5netcdf") as states:
        assert states.health.sel(actor="imp", tick=[30, 31]).values.tolist() == [100, 90]
        assert states.vx.attrs["units"] == "units/s"


@pytest.mark.parametrize("duration", [1, 400])
def test_the_same_run_gives_the_same_bytes_and_reads_back(cli, cover, tmp_path, duration):
    for name in ("a.h5", "b.h5"):
        cli("run", cover, "-o", name, "--set", f"duration={duration}")
    assert (tmp_path / "a.h5").read_bytes() == (tmp_path / "b.h5").read_bytes()
    run = tp.run(cover, set={"duration": duration})
    run.save(tmp_path / "c.h5", compress=True)
    cli("diff", "a.h5", "c.h5")
    opened = tp.open(tmp_path / "a.h5")
    assert opened.trajectory.identical(run.trajectory)
    assert opened.hits.equals(run.hits)
    assert len(run.trajectory.tick) == 60 * duration + 1


def test_python_saves_the_bytes_that_the_command_writes(cli, cover, tmp_path):
    cli("run", cover, "-o", "a.h5")
    tp.run(cover).save(tmp_path / "b.h5")
    assert (tmp_path / "a.h5").read_bytes() == (tmp_path / "b.h5").read_bytes()


def test_a_failed_expectation_is_a_verdict_and_bad_input_an_error(cli, cover):
    narrow = tp.run(cover, set={"player.autoaim.width": 6})
    assert narrow.passed is False
    assert narrow.failures[0] in cli("run", cover, "--set", "player.autoaim.width=6", status=1).text
    with pytest.raises(tp.InputError) as error:
        tp.run(cover, set={"player.autoaim.width": 400})
    assert isinstance(error.value, ValueError)
    done = cli("run", cover, "--set", "player.autoaim.width=400", status=2)
    assert done.stderr == f"tickproof: {error.value}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "nowhere.toml"], "nowhere.toml: No such file"),
        (["run", "scenarios"], "scenarios: Is a directory"),
        (["run", "scenarios/cover.toml", "-o", "no/folder.h5"], "cannot write no/folder.h5"),
        (["run", "scenarios/cover.toml", "-o", "scenarios/cover.toml"], "will not overwrite"),
        (["run", "scenarios/cover.toml", "--set", "seed"], "PATH=VALUE"),
        (["diff", "scenarios/cover.toml", "scenarios/cover.toml"], "not an HDF5 file"),
        (["chek"], "did you mean 'check'?"),
        (["check", "nowhere"], "nowhere: No such file"),
    ],
)
def test_bad_usage_gets_one_line(cli, cover, arguments, cause):
    done = cli(*arguments, status=2)
    assert cause in done.stderr
    assert done.text.count("\n") == 1


def test_extends_merges_by_name_and_keeps_paths_with_their_file(root, tmp_path):
    shutil.copytree(root / "scenarios/walk", tmp_path / "base")
    child = tmp_path / "child.toml"
    child.write_text("""
        extends = "base/courtyard.toml"
        level.scale = 64
        actor = [{ name = "crate", position = [0, 0, 900] }, { name = "player", walk.speed = 10 }]
        input = [{ actor = "player", press = "jump" }]
    """)
    scenario = tomllib.loads(tp.run(child).attrs["scenario"])
    assert (scenario["level"]["up"], scenario["level"]["scale"]) == ("y", 64)
    assert [actor["name"] for actor in scenario["actor"]] == ["player", "crate"]
    assert scenario["actor"][0]["position"] == [64, 64, 28]
    assert scenario["actor"][0]["walk"]["speed"] == 10
    assert len(scenario["input"]) == 2

    (tmp_path / "base/courtyard.toml").write_text('extends = "../child.toml"')
    with pytest.raises(tp.InputError, match=r"courtyard\.toml:1:1: 'extends' makes a cycle"):
        tp.run(child)


def test_two_files_written_alike_both_show_in_the_digests(tmp_path):
    (tmp_path / "base").mkdir()
    inputs = "input = [{ actor = 'p', table = 't.csv' }]\n"
    (tmp_path / "base/a.toml").write_text(inputs + "actor = [{ name = 'p', position = [0, 0, 0] }]")
    (tmp_path / "a.toml").write_text(inputs + "extends = 'base/a.toml'")
    digests = set()
    for first, second in ((1, 2), (3, 2), (1, 4)):
        (tmp_path / "base/t.csv").write_text(f"tick,yaw\n1,{first}")
        (tmp_path / "t.csv").write_text(f"tick,yaw\n2,{second}")
        digests.add(tp.run(tmp_path / "a.toml").attrs["digests"])
    assert len(digests) == 3


def test_line_ends_and_byte_order_marks_change_nothing(cli, root, tmp_path):
    for folder in ("walk", "autoaim"):
        shutil.copytree(root / "scenarios" / folder, tmp_path / folder)
    for name in ("walk/courtyard.toml", "autoaim/gallery.toml"):
        cli("run", name, "-o", "unix.h5")
        for path in (tmp_path / name).parent.iterdir():
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        cli("run", name, "-o", "windows.h5")
        assert (tmp_path / "unix.h5").read_bytes() == (tmp_path / "windows.h5").read_bytes()
