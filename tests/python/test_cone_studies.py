"""Generated shots, inferred intent, and splitting a study by a column."""

import pickle

import numpy as np
import pandas as pd
import pytest

import tickproof as tp

FLOOR = {"min": [-600, -600, -16], "max": [600, 600, 0]}
WALL = {"min": [100, -600, 0], "max": [108, 600, 900]}
TARGETS = pd.DataFrame({"name": ["imp", "ogre"], "x": [0, -200], "y": [0, 50], "z": 28})


def test_shots_have_the_stated_error_and_stand_on_the_floor_in_sight_of_their_target():
    level = tp.Level(box=[FLOOR, WALL])
    shots = tp.autoaim.shots(level, TARGETS, n=20_000, error=(3, 1), seed=5, distance=(100, 500))
    offset = TARGETS.set_index("name").loc[shots.intended].to_numpy() - shots[["x", "y", "z"]]
    yaw_error = (shots.yaw - np.degrees(np.arctan2(offset.y, offset.x)) + 180) % 360 - 180
    pitch_error = shots.pitch - np.degrees(np.arctan2(offset.z, np.hypot(offset.x, offset.y)))
    assert [yaw_error.std(), pitch_error.std()] == pytest.approx([3, 1], rel=0.02)
    assert abs(yaw_error.mean()) < 0.07 and abs(yaw_error.corr(pitch_error)) < 0.03
    assert (yaw_error.abs() < 3).mean() == pytest.approx(0.6827, abs=0.01)
    assert np.allclose(shots.z, 41) and shots.x.between(-600, 100).all()
    assert pd.Series(np.linalg.norm(offset, axis=1)).between(100, 500).all()
    assert (shots.intended == "imp").mean() == pytest.approx(0.5, abs=0.02)
    assert tp.autoaim.shots(level, TARGETS, n=99, visible=False).x.max() > 108


def test_shots_depend_on_the_seed_and_their_places_on_nothing_else():
    level = tp.Level()  # With no floor, a shooter stands level with its target.
    shots = tp.autoaim.shots(level, TARGETS, n=50, seed=2)
    assert shots.equals(tp.autoaim.shots(level, TARGETS[::-1], n=80, seed=2)[:50])
    assert shots.x.equals(tp.autoaim.shots(level, TARGETS, n=50, seed=2, error=9).x)
    assert not shots.x.equals(tp.autoaim.shots(level, TARGETS, n=50, seed=3).x)
    assert (shots.z == 41).all()


def test_perfect_shots_hit_in_their_own_frame():
    targets = pd.DataFrame({"name": "imp", "frame": [3, 4], "x": [0, 300], "y": 0, "z": 28})
    shots = tp.autoaim.shots(tp.Level(), targets, n=50, error=0)
    assert set(shots.frame) == {3, 4}
    assert tp.autoaim.sweep(tp.Level(), targets, shots).unassisted_hit_rate.item() == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 0}, "at least 1"),
        ({"error": -1}, "at least 0"),
        ({"distance": (5, 1)}, "least, most"),
        ({"distance": (5000, 6000)}, "nowhere to stand"),
    ],
)
def test_impossible_shots_are_refused(arguments, message):
    with pytest.raises(tp.InputError, match=message):
        tp.autoaim.shots(tp.Level(box=[FLOOR]), TARGETS, **arguments)


def test_inferred_intent_is_the_visible_target_nearest_in_angle_and_is_labelled():
    level = tp.Level(box=[{"min": [800, -40, 0], "max": [808, 40, 200]}])
    targets = {"name": ["near", "far", "hidden"], "x": [300, 600, 900], "y": [24, -25, 0], "z": 28}
    shots = pd.DataFrame({"x": 0, "y": 0, "z": 28, "yaw": [0, 4, 180], "pitch": 0})
    cones = {"width": [1, 6, 10], "range": [400, 1024]}
    inferred = tp.autoaim.sweep(level, targets, shots, infer_intended=True, **cones)
    given = tp.autoaim.sweep(level, targets, shots.assign(intended=["far", "near", ""]), **cones)
    assert inferred.equals(given)
    assert inferred.steal_rate.sel(range=1024, height=120).values.tolist() == [0, 0, 1 / 3]
    assert (given.intended, inferred.intended.split(":")[0]) == ("given", "inferred")


def test_by_gives_each_groups_own_study(tmp_path):
    level = tp.Level(box=[FLOOR, WALL])
    parts = {
        device: tp.autoaim.shots(level, TARGETS, n=n, error=error).assign(device=device, skill=n)
        for device, n, error in [("pad", 1000, 6), ("mouse", 300, 1)]
    }
    shots = pd.concat(parts.values()).sample(frac=1, random_state=1)
    study = tp.autoaim.sweep(level, TARGETS, shots, width=[4, 10], by="device")
    assert study.shots.to_series().to_dict() == {"mouse": 300, "pad": 1000}
    for device, part in parts.items():
        alone = tp.autoaim.sweep(level, TARGETS, part, width=[4, 10])
        assert study.sel(device=device, drop=True).equals(alone)
    shots.to_csv(tmp_path / "shots.csv")
    by_skill = tp.autoaim.sweep(level, TARGETS, tmp_path / "shots.csv", width=[4, 10], by="skill")
    assert by_skill.skill.values.tolist() == [300, 1000]
    assert np.array_equal(by_skill.hit_rate, study.hit_rate)
    with pytest.raises(tp.InputError, match="did you mean 'device'"):
        tp.autoaim.sweep(level, TARGETS, shots, by="devise")


@pytest.mark.parametrize("boxes", [[], [FLOOR, WALL]])
def test_a_level_can_be_pickled(boxes):
    level = tp.Level(box=boxes)
    assert np.array_equal(pickle.loads(pickle.dumps(level)).triangles, level.triangles)
