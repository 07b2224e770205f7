import io

import matplotlib.pyplot as plt
import numpy as np
import pytest

import tickproof as tp


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def study():
    targets = {"name": ["a", "b"], "x": [0, 60], "y": 0, "z": 28}
    shots = tp.autoaim.shots(tp.Level(), targets, n=500)
    cones = {"width": [2, 10, 30], "height": [5, 120], "range": [500, 1024]}
    return tp.autoaim.sweep(tp.Level(), targets, shots, **cones, infer_intended=True)


def test_heat_map_and_trade_off_draw_the_studys_numbers(study):
    ax = tp.plot.heat_map(study, range=1024)
    assert np.array_equal(ax.images[0].get_array(), study.hit_rate.sel(range=1024).T)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["2", "10", "30"]
    assert ax.get_xlabel() == "width (deg)" and "inferred" in ax.get_title()
    dots = tp.plot.trade_off(study).collections[0].get_offsets()
    assert np.array_equal(dots.T, [study.harm_rate.data.ravel(), study.rescue_rate.data.ravel()])
    with pytest.raises(tp.InputError, match="width, height, range all vary"):
        tp.plot.heat_map(study)
    with pytest.raises(tp.InputError, match="has no 'hit_rate'"):
        tp.plot.heat_map(study[["lock_rate"]], "hit_rate")


def test_heat_map_of_a_sweep_along_one_path(cover):
    ax = tp.plot.heat_map(tp.sweep(cover, {"player.autoaim.width": [2, 10]}))
    assert ax.images[0].get_array().tolist() == [[0, 1]]


@pytest.mark.parametrize(("view", "upward"), [("top", "y"), ("side", "z")])
def test_trajectories_show_paths_hits_and_names_as_text(cover, view, upward):
    cover.write_text(cover.read_text().replace('"player"', "'$\\nonsense$'"))
    run = tp.run(cover)
    ax = tp.plot.trajectories(run, view=view)
    assert np.array_equal(ax.lines[1].get_ydata(), run.trajectory[upward].sel(actor="imp"))
    assert np.array_equal(ax.collections[0].get_offsets(), run.hits[["x", upward]])
    assert len(ax.collections) > 1  # The level.
    ax.figure.savefig(io.BytesIO())


def test_hits_by_sector(root):
    run = tp.run(root / "notebooks/blow.toml")
    bars = tp.plot.hits_by_sector(run, victim="hero").patches
    assert [bar.get_height() for bar in bars] == [0, 1, 0, 0]
    with pytest.raises(tp.InputError, match="no actor 'heor'"):
        tp.plot.hits_by_sector(run, victim="heor")


def test_terrain_shows_what_was_dug(root, cover):
    run = tp.run(root / "scenarios/pixel/shotgun.toml")
    cells = tp.plot.trajectories(run).images[0].get_array()
    assert (cells == 1).sum() == run.events.query("kind == 'explosion'").value.sum() > 0
    with pytest.raises(tp.InputError, match="no 'terrain'"):
        tp.plot.terrain(tp.run(cover))
