import json
import os
import signal
import subprocess
import sys
import threading

import h5py
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import tickproof as tp

WIDTH = "player.autoaim.width"
# The player faces 4 degrees off the imp, so a cone must be 8 wide to hold it.
GRID = {WIDTH: [6, 7.9, 8, 20], "player.autoaim.damage": [10, 100], "seed": range(3)}


def test_built_in_metrics_have_the_values_and_units_that_the_rule_gives(cover):
    grid = tp.sweep(cover, GRID)
    assert dict(grid.sizes) == {WIDTH: 4, "player.autoaim.damage": 2, "seed": 3}
    one = grid.isel(seed=2)
    assert one.hits.values.tolist() == [[0, 0], [0, 0], [1, 1], [1, 1]]
    assert one.damage.values.tolist() == [[0, 0], [0, 0], [10, 100], [10, 100]]
    assert one.deaths.values.tolist() == [[0, 0], [0, 0], [0, 1], [0, 1]]
    assert one.passed.values.tolist() == [[False] * 2] * 2 + [[True, False]] * 2
    assert "imp.health" in one.failure[2, 1].item()
    assert grid.passed.dtype == bool and grid.done.all() and (grid.error == "").all()
    assert (grid[WIDTH].units, grid.damage.units) == ("deg", "points")
    assert not grid.hits.values.flags.owndata


def test_every_point_equals_its_own_run_with_any_number_of_workers(root):
    scenario = root / "scenarios/walk/double_jump.toml"
    name = tp.Simulation(scenario).actors[0]
    grid = {
        "*.walk.jump_speed": [300, 420],
        "integrator": ["exact", "semi_implicit_euler"],
        f"{name}.position": [[0, 0, 28], [0, 0, 40.5]],
        "tick_rate": [30, 60],
        "input.0.at": [0, 0.05],
    }
    formulas = {"peak": f"max({name}.z)", "end": f"{name}.z", "jumps": "count(jump.air)"}
    metrics = {"mine": lambda run: run.trajectory.z.values[:, 0].max(), **formulas}
    swept = tp.sweep(scenario, grid, metrics=metrics, workers=2)
    assert swept.identical(tp.sweep(scenario, grid, metrics=metrics, workers=1))
    assert len(np.unique(swept.peak)) > 8
    assert (swept["*.walk.jump_speed"].units, swept["input.0.at"].units) == ("units/s", "s")
    for index in np.ndindex(swept.peak.shape):
        point = swept.isel(dict(zip(grid, index, strict=True)))
        run = tp.run(scenario, {path: grid[path][i] for path, i in zip(grid, index, strict=True)})
        z = run.trajectory.z.values[:, 0]
        assert (point.peak, point.mine, point.end) == (z.max(), z.max(), z[-1])
        assert point.jumps == (run.events.detail == "air").sum()
        assert point.passed == run.passed
        assert tp.rerun(point).trajectory.equals(run.trajectory)


def test_a_path_under_a_glob_is_set_again_when_the_glob_changes(cover):
    grid = tp.sweep(
        cover, {"*.health": [50, 60], "imp.health": [70]}, metrics={"left": "imp.health"}, workers=1
    )
    assert grid.left.values.tolist() == [[60], [60]]


def test_a_point_is_not_checked_against_the_values_of_the_one_before(cover):
    walls = {"level.box.1.min.x": [100, 280], "level.box.1.max.x": [108, 288]}
    assert tp.sweep(cover, points=walls, workers=1).error.values.tolist() == ["", ""]


def test_formulas(cover):
    formulas = {"when": "first(aim.head)", "low": "min(imp.health)", "mean": "mean(imp.health)"}
    formulas |= {"on_imp": "damage(i*)", "on_player": "hits(player)"}
    grid = tp.sweep(cover, {WIDTH: [2, 10]}, metrics=formulas)
    missed, hit = ([grid[name].values[i] for name in formulas] for i in (0, 1))
    np.testing.assert_equal(missed, [np.nan, 100, 100, 0, 0])
    assert hit == [31 / 60, 90, (31 * 100 + 30 * 90) / 61, 10, 0]
    assert (grid.when.units, grid.low.units) == ("s", "points")


@pytest.mark.parametrize("form", [pd.DataFrame, lambda c: pd.DataFrame(c).to_dict("records")])
def test_a_table_of_points(cover, form):
    columns = {WIDTH: [7, 7, 30.5], "player.yaw": [3, 4, -15]}
    table = tp.sweep(cover, form(columns))
    assert table.hits.dims == ("point",) and table.hits.values.tolist() == [1, 0, 1]
    assert table["player.yaw"].values.tolist() == [3, 4, -15]
    crossed = tp.sweep(cover, {"player.autoaim.damage": [1, 2]}, points=columns)
    assert crossed.damage.values.tolist() == [[1, 2], [0, 0], [1, 2]]
    assert tp.rerun(crossed.isel({"point": 2, "player.autoaim.damage": 1})).hits.damage[0] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"vary": {"player.autoaim.widht": [1]}}, "did you mean 'width'"),
        ({"vary": {WIDTH: [10, 400]}}, "at most 360"),
        ({"vary": {WIDTH: np.r_[np.ones(500), np.nan, np.ones(500)]}}, "finite"),
        ({"vary": {"seed": np.r_[np.arange(500), 2.5, 600]}}, "whole number"),
        ({"vary": {"level.mesh": ["gone.obj"]}, "set": {"level.up": "z"}}, "gone.obj"),
        ({"vary": {WIDTH: []}}, "at least one value"),
        ({"vary": {}}, "at least one path"),
        ({"vary": {"seed": range(10**30)}}, "limit"),
        ({"vary": {"seed": range(10**4), "gravity": range(10**4)}}, "limit"),
        ({"points": {"seed": [1, 2], WIDTH: [1]}}, "has 1 value"),
        ({"points": {"seed": [1]}, "vary": {"seed": [1]}}, "twice"),
        ({"points": np.ones((2, 2))}, "name an array's columns"),
        ({"vary": GRID, "metrics": {"hits": "imp.health"}}, "already has"),
        ({"vary": GRID, "metrics": {"m": "imp.helth"}}, "did you mean 'health'"),
        ({"vary": GRID, "metrics": {"m": "max(ump.z)"}}, "did you mean 'imp'"),
        ({"vary": GRID, "metrics": {"m": "count(aim.heed)"}}, "did you mean 'head'"),
        ({"vary": GRID, "metrics": {"m": "sum(imp.z)"}}, "unknown function"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(cover, tmp_path, arguments, message):
    runs = []
    arguments = {**arguments, "metrics": {"spy": runs.append, **arguments.get("metrics", {})}}
    with pytest.raises(tp.InputError, match=message):
        tp.sweep(cover, **arguments, store=tmp_path / "s.h5")
    assert runs == [] and os.listdir(tmp_path) == ["scenarios"]


def test_a_point_that_cannot_run_is_recorded_and_the_rest_go_on(cover):
    grid = tp.sweep(cover, {"player.position.x": [0, 284, 10]}, workers=1)
    assert grid.passed.values.tolist() == [True, False, True]
    assert "player" in grid.error[1].item() and np.isnan(grid.hits[1])
    with pytest.raises(tp.InputError) as raised:
        tp.rerun(grid.isel({"player.position.x": 1}))
    assert str(raised.value) == grid.error[1].item()

    too_many_ticks = {"duration": [1e6, 1], "tick_rate": [1000, 60]}
    assert tp.sweep(cover, points=too_many_ticks).passed.values.tolist() == [False, True]

    grid = tp.sweep(cover, {WIDTH: [2, 10]}, metrics={"z": lambda run: run.hits.z.iloc[0]})
    assert "metric 'z': IndexError" in grid.error[0].item()
    assert grid.hits[0] == 0 and np.isnan(grid.z[0]) and grid.z[1] > 40


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [
        ({"vary": {"input.0.at": [0.9, 0.5]}}, [False, True]),
        ({"points": {"input.0.at": [0.5, 0.9], "player.yaw": [0, 1]}}, [True, False]),
        ({"vary": {"duration": [1e6], "tick_rate": [1000]}}, [False]),
        (
            {"vary": {"level.box.1.min.x": [100, 200], "level.box.1.max.x": [108, 208]}},
            [True, True, False, True],
        ),
    ],
)
def test_a_number_that_only_clashes_with_another_costs_only_its_points(cover, arguments, runs):
    cover.write_text(cover.read_text().replace('press = "fire"', "move = [1, 0]\nuntil = 0.75"))
    assert (tp.sweep(cover, **arguments).error == "").values.ravel().tolist() == runs


def test_a_file_is_part_of_the_sweep_though_its_first_point_is_wrong(cover, tmp_path):
    mesh = tmp_path / "far.obj"
    mesh.write_text("v 0 0 900\nv 9 0 900\nv 0 9 900\nf 1 2 3\n")
    grid = {"level.mesh": [str(mesh)], "level.up": ["z"], "duration": [9e6, 1]}
    assert tp.sweep(cover, grid, store=tmp_path / "s.h5").passed.sum() == 1
    mesh.write_text(mesh.read_text().replace("900", "800"))
    with pytest.raises(tp.InputError, match="the level"):
        tp.sweep(cover, grid, store=tmp_path / "s.h5")


def test_each_seed_is_the_one_that_runs(tmp_path):
    scenario = tmp_path / "hills.toml"
    scenario.write_text('world = "pixel"\nterrain = { size = [64, 64], generate = {} }')
    metrics = {"ground": lambda run: run.terrain["initial"].sum()}
    grid = tp.sweep(scenario, {"duration": [0], "seed": range(4)}, metrics=metrics, workers=1)
    alone = [metrics["ground"](tp.run(scenario, {"duration": 0, "seed": n})) for n in range(4)]
    assert grid.ground.values[0].tolist() == alone and len(np.unique(alone)) == 4


def test_threads_that_take_many_points_at_once_miss_none(cover):
    damage = np.arange(1, 1202) / 16
    grid = tp.sweep(cover, {"player.autoaim.damage": damage}, workers=2)
    assert grid.damage.values.tolist() == damage.tolist()


def test_rerun_refuses_a_changed_scenario_or_many_points(cover):
    grid = tp.sweep(cover, {"seed": [1, 2]}, set={WIDTH: 2})
    assert tp.rerun(grid.sel(seed=2)).hits.empty
    with pytest.raises(tp.InputError, match="select one point"):
        tp.rerun(grid)
    cover.write_text(cover.read_text().replace("yaw = 4", "yaw = 3"))
    with pytest.raises(tp.InputError, match="has changed"):
        tp.rerun(grid.sel(seed=2))


def test_a_store_opens_in_h5py_and_xarray(cover, tmp_path):
    store = tmp_path / "s.h5"
    points = {WIDTH: [2, 10.5], "player.autoaim.select": ["angle", "closest"]}
    grid = {"player.walk.collide_with_actors": [True, False], "imp.size": [[32, 32, 56]]}
    swept = tp.sweep(cover, grid, points=points, store=store)
    assert tp.open_sweep(store).identical(swept)
    with xr.open_dataset(store, engine="h5netcdf") as opened:
        xr.testing.assert_equal(opened, swept)
        assert opened.passed.dtype == bool and opened[WIDTH].units == "deg"
    with h5py.File(store) as file:
        assert file.attrs["format_version"] == 1
        assert file["hits"][:].tolist() == [[[0], [0]], [[1], [1]]]
    assert sorted(os.listdir(tmp_path)) == ["s.h5", "scenarios"]


STOPPED = """
import os, sys, tickproof as tp
calls = 0
def seed(run):
    global calls
    calls += 1
    if calls == int(sys.argv[1]):
        os.kill(os.getpid(), int(sys.argv[2]))
    return run.attrs["seed"]
tp.sweep("scenarios/cover.toml", {"seed": range(40)}, metrics={"m": seed}, store="s.h5", workers=1)
print(calls)
"""


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_finished_points_survive_and_the_same_call_resumes(cover, tmp_path, how):
    def sweep(stop_at):
        command = [sys.executable, "-c", STOPPED, str(stop_at), str(int(how))]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert sweep(11).returncode == -how
    assert tp.open_sweep(tmp_path / "s.h5").done.sum() == (10 if how == signal.SIGINT else 0)
    with open(tmp_path / "s.h5.journal", "ab") as journal:
        journal.write(b"\x30" + b"\0" * 30)  # As if cut off while being written.
    assert sweep(6).returncode == -how
    assert sweep(0).stdout == "25\n"
    assert tp.open_sweep(tmp_path / "s.h5").m.values.tolist() == list(range(40))
    assert not (tmp_path / "s.h5.journal").exists()


def test_deleting_a_store_starts_again_despite_its_journal(cover, tmp_path):
    command = [sys.executable, "-c", STOPPED]
    subprocess.run([*command, "11", "9"], cwd=tmp_path)
    (tmp_path / "s.h5").unlink()
    assert subprocess.check_output([*command, "0", "9"], cwd=tmp_path) == b"40\n"


def test_a_store_of_anything_else_is_refused_and_left_alone(root, cover, tmp_path):
    for name in ("courtyard.toml", "courtyard.obj", "_floor.toml"):
        (tmp_path / name).write_bytes((root / "scenarios/walk" / name).read_bytes())
    store, mesh = tmp_path / "s.h5", tmp_path / "courtyard.obj"
    same = {"scenario": tmp_path / "courtyard.toml", "vary": {"seed": [1, 2]}, "store": store}
    same["metrics"] = {"m": lambda run: 1}
    tp.sweep(**same)

    def refused(message, **changes):
        path = changes.get("store", store)
        before = path.read_bytes()
        with pytest.raises(tp.InputError, match=message):
            tp.sweep(**same | changes)
        assert path.read_bytes() == before

    refused("scenario differs", scenario=cover)
    refused("scenario differs", set={"gravity": 900})
    refused("grid", vary={"seed": [1, 3]})
    refused("grid", vary=pd.DataFrame({"seed": [1, 2]}))
    refused("metrics", metrics={"m": lambda run: 2})
    refused("an input", store=mesh)
    refused("not an HDF5 file", store=cover)
    tp.run(cover).save(tmp_path / "run.h5")
    refused("not a tickproof sweep", store=tmp_path / "run.h5")
    (tmp_path / "cut.h5").write_bytes(store.read_bytes()[:3000])
    refused("damaged", store=tmp_path / "cut.h5")
    tp.sweep(**same | {"vary": {"seed": np.array([1.0, 2.0])}, "metrics": {"m": lambda run: 1}})
    mesh.write_text(mesh.read_text() + "v 0 0 900\nv 9 0 900\nv 0 9 900\nf -1 -2 -3\n")
    refused("the level")
    with h5py.File(store, "r+") as file:
        file.attrs["format_version"] = 2
    refused("upgrade")


def test_two_sweeps_cannot_share_a_store(cover, tmp_path):
    def intrude(run):
        return tp.sweep(cover, {"seed": [1]}, store=tmp_path / "s.h5").hits.item()

    grid = tp.sweep(cover, {"seed": [1]}, metrics={"m": intrude}, store=tmp_path / "s.h5")
    assert "another sweep is writing" in grid.error.item()


def test_ctrl_c_stops_every_worker_in_the_middle_of_a_run(cover, tmp_path):
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        tp.sweep(cover, {"duration": [1e6, 1e6, 1]}, store=tmp_path / "s.h5", workers=2)
    assert not tp.open_sweep(tmp_path / "s.h5").done.any()


def test_python_mechanics_sweep_on_many_threads_and_a_store_notices_their_code(cover, tmp_path):
    class Bleed(tp.Mechanic):
        rate = tp.param(1.0)

        def tick(self, world):
            if self.rate == 3:
                raise RuntimeError("too fast")
            self.actor.health -= self.rate / 4

    class Stanched(Bleed):
        def tick(self, world):
            pass

    cover.write_text(cover.read_text().replace("[actor.walk]", "[actor.bleed]"))
    arguments = {"vary": {"player.bleed.rate": [1, 2, 3], "seed": range(8)}, "workers": 2}
    arguments |= {"metrics": {"left": lambda run: run.trajectory.health[-1, 0]}}
    try:
        tp.register("bleed")(Bleed)
        grid = tp.sweep(cover, **arguments, store=tmp_path / "s.h5")
        np.testing.assert_equal(grid.left.values.T, [[85, 70, np.nan]] * 8)
        assert "too fast" in grid.error[2, 0].item()
        tp.register("bleed")(Stanched)
        with pytest.raises(tp.InputError, match="code of a mechanic"):
            tp.sweep(cover, **arguments, store=tmp_path / "s.h5")
    finally:
        tp.unregister("bleed")


def test_the_progress_bar(cover, capsys):
    tp.sweep(cover, GRID)
    assert capsys.readouterr().err == ""
    tp.sweep(cover, GRID, progress=True)
    assert "24/24" in capsys.readouterr().err


def test_the_command_and_python_share_one_store(cli, cover, tmp_path):
    words = ["sweep", cover, "--vary", f"{WIDTH}=6:10:2", "--vary", "seed=1,2"]
    words += ["--metric", "left=imp.health", "-o", "s.h5"]
    assert "4 met the expectations, 2 did not" in cli(*words).stdout
    report = json.loads(cli(*words, "--json").stdout)
    assert (report["points"], report["resumed"], report["metrics"]["left"]["min"]) == (6, 6, 90)
    assert report["first_failures"][0]["set"] == {WIDTH: 6, "seed": 1}
    arguments = {"vary": {WIDTH: [6, 8, 10], "seed": [1, 2]}, "metrics": {"left": "imp.health"}}
    resumed = tp.sweep(cover, **arguments, store=tmp_path / "s.h5")
    assert resumed.identical(tp.sweep(cover, **arguments))
    assert "another sweep" in cli(*words, "--set", "gravity=1", status=2).stderr
    assert "ERROR at" in cli("sweep", cover, "--vary", "player.position.x=0,284", status=1).stdout


@pytest.mark.parametrize(
    ("spec", "values"),
    [
        ("player.yaw=-0.3:0.3:0.1", [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]),
        ("seed=5:0:-2", [5, 3, 1]),
        ("player.autoaim.select=closest, angle", ["closest", "angle"]),
        ("imp.position=[320,0,28],[300,0,28]", ["[320, 0, 28]", "[300, 0, 28]"]),
    ],
)
def test_specs(cli, cover, tmp_path, spec, values):
    cli("sweep", cover, "--vary", spec, "-o", "s.h5")
    assert tp.open_sweep(tmp_path / "s.h5")[spec.split("=")[0]].values.tolist() == values


@pytest.mark.parametrize(
    "spec", ["seed", "seed=", "seed=1:5", "seed=1:5:0", "seed=5:1:1", "seed=1,,2", "seed=0:1e15:1"]
)
def test_bad_specs(cli, cover, spec):
    assert "seed" in cli("sweep", cover, "--vary", spec, status=2).stderr


@pytest.mark.parametrize(
    "text", [f",{WIDTH}\n0,7.5\n1,8.5\n", f"{WIDTH}\n7.5\n8.5", f"{WIDTH};seed\r\n7,5;1\r\n8,5;2"]
)
def test_points_from_a_file(cli, cover, tmp_path, text):
    (tmp_path / "p.csv").write_text(text)
    cli("sweep", cover, "--points", "p.csv", "-o", "s.h5")
    table = tp.open_sweep(tmp_path / "s.h5")
    assert (table[WIDTH].values.tolist(), table.hits.values.tolist()) == ([7.5, 8.5], [0, 1])
