"""Sweeps on a real cluster of processes, on this machine's loopback."""

import os
import shutil
import signal

import distributed

import tickproof as tp


def test_a_cluster_with_no_shared_disk_and_a_killed_worker_gives_the_local_result(
    root, tmp_path, monkeypatch
):
    # The workers stay in the first folder, where the relative paths below lead nowhere.
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            local_directory=tmp_path,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        monkeypatch.chdir(shutil.copytree(root / "scenarios/walk", tmp_path / "walk"))
        check_cone_study(client)
        check_python_mechanic(client)
        check_scenario_sweep(client, tmp_path)
        left = client.run(lambda dask_worker: list(dask_worker.plugins))
        assert "tickproof" not in str(left)


def check_cone_study(client):
    level = tp.Level.load("courtyard.obj", up="y", scale=32)
    targets = {"name": ["a", "b"], "x": [64, 200], "y": [64, 64], "z": 28}
    shots = tp.autoaim.shots(level, targets, n=3000, distance=(50, 200))
    shots.assign(device=["pad", "pad", "mouse"] * 1000).to_csv("shots.csv")
    for table, options in [(shots, {"infer_intended": True}), ("shots.csv", {"by": "device"})]:
        local = tp.autoaim.sweep(level, targets, table, width=[2, 10, 30], **options)
        there = tp.autoaim.sweep(level, targets, table, width=[2, 10, 30], **options, client=client)
        assert there.identical(local) and 0 < local.hit_rate.mean() < 1


def check_python_mechanic(client):
    class Bleed(tp.Mechanic):
        rate = tp.param(1.0)

        def tick(self, world):
            self.actor.health -= self.rate

    with open("bleed.toml", "w") as file:
        file.write('[[actor]]\nname = "imp"\nposition = [0, 0, 0]\nbleed = {}')
    tp.register("bleed")(Bleed)
    try:
        rates = {"imp.bleed.rate": [0.5, 1]}
        grid = tp.sweep("bleed.toml", rates, metrics={"left": "imp.health"}, client=client)
    finally:
        tp.unregister("bleed")
    assert grid.left.values.tolist() == [70, 40]


def check_scenario_sweep(client, folder):
    here, killed = os.getpid(), folder / "killed"

    def height(run):
        if run.attrs["seed"] == 7 and os.getpid() != here and not killed.exists():
            killed.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return run.trajectory.z.max()

    grid = {"level.scale": [32, 40], "player.position.x": [0, 64], "seed": range(20)}
    arguments = {"scenario": "courtyard.toml", "vary": grid, "metrics": {"height": height}}
    there = tp.sweep(**arguments, client=client, store=folder / "s.h5")
    assert killed.exists()
    assert there.identical(tp.sweep(**arguments)) and (there.error == "").any()
    assert tp.open_sweep(folder / "s.h5").identical(there)
