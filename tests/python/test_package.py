import subprocess
import sys

import pytest

import tickproof as tp


def test_a_run_imports_nothing_heavy(cover):
    program = "import sys, tickproof as tp; assert tp.run(sys.argv[1]).passed; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, cover], text=True).split()
    assert not {"numpy", "pandas", "xarray", "dataclasses", "hashlib"} & set(modules)


def test_every_public_name_can_be_imported():
    parts = {name for names in tp._PARTS.values() for name in names}
    assert parts | {"InputError", "autoaim"} == set(tp.__all__) <= set(dir(tp))
    assert all(getattr(tp, name) for name in tp.__all__)


def test_a_run_with_no_actors_has_a_trajectory(root):
    run = tp.run(root / "scenarios/effects/leaves.toml")
    for one in (run, tp.open(root / "golden/effects/leaves.h5")):
        assert dict(one.trajectory.x.sizes) == {"tick": 181, "actor": 0}


@pytest.mark.parametrize("duration", [1, 100])
def test_trajectories_of_the_same_shape_share_nothing_that_can_change(cover, duration):
    first = tp.run(cover, {"duration": duration}).trajectory
    first.x.attrs["units"] = first.time.attrs["units"] = "changed"
    first["mine"] = first.x + 1
    assert not first.time.values.flags.writeable
    for changes in ({"player.yaw": 2}, {"duration": duration / 2, "tick_rate": 120}):
        run = tp.run(cover, {"duration": duration} | changes)
        assert run.trajectory.identical(run.dataset("trajectory").set_coords("time"))


def test_a_simulations_result_and_a_metrics_run_can_be_explained(cover):
    sim = tp.Simulation(cover).step(4).give("player", press="fire").step(2)
    assert "imp: locked" in sim.result().explain(5)
    with pytest.raises(tp.InputError, match=r"Simulation\.result"):
        sim.now.explain(6)
    metrics = {"locked": lambda run: "imp: locked" in run.explain(31)}
    grid = tp.sweep(cover, {"player.autoaim.width": [6, 10]}, metrics=metrics)
    assert grid.locked.values.tolist() == [0, 1]
