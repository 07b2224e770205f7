"""The scenario, the query and the sweep are three faces of one rule."""

import itertools

import numpy as np
import pandas as pd
import pytest
from bench.levels import level_folder

import tickproof as tp

WIDTHS, HEIGHTS, RANGES = [40, 4, 10, 200], [20, 120], [1024, 300, 600]


@pytest.fixture(scope="module")
def real():
    folder = level_folder("MAP01")
    level = tp.Level.load(folder / "level.obj", up="z")
    return level, pd.read_csv(folder / "targets.csv"), pd.read_csv(folder / "shots.csv")


def play(tmp_path, shots, **cone):
    """Each shot's lock and victim, from a scenario in which each shooter is a point at the eye."""
    folder = level_folder("MAP01")
    shooters = shots.assign(name=[f"s{i:04}" for i in range(len(shots))])
    shooters.to_csv(tmp_path / "shooters.csv", index=False)
    rule = ", ".join(f"{key} = {value!r}" for key, value in cone.items())
    (tmp_path / "shots.toml").write_text(f"""
        duration = 0.01
        level = {{ mesh = '{folder}/level.obj', up = 'z' }}
        input = [{{ actor = 's*', press = 'fire' }}]
        [[actor]]
        table = '{folder}/targets.csv'
        [[actor]]
        table = 'shooters.csv'
        team = 'shooters'
        size = [1e-6, 1e-6, 1e-6]
        autoaim = {{ eye = 0, damage = 0, {rule} }}
    """)
    run = tp.run(tmp_path / "shots.toml")
    aims = run.events[run.events.kind == "aim"].set_index("subject").loc[shooters.name]
    victims = run.hits.set_index("attacker").victim.reindex(shooters.name, fill_value="")
    return aims.other.to_numpy(), aims.detail.to_numpy(), victims.to_numpy()


@pytest.mark.parametrize("select", ["closest", "angle"])
def test_scenario_query_and_sweep_agree_on_a_real_level(real, tmp_path, select):
    level, targets, shots = real
    shots = shots.head(300)
    intended = shots.intended.to_numpy()
    study = tp.autoaim.sweep(
        level, targets, shots, width=WIDTHS, height=HEIGHTS, range=RANGES, select=select
    )
    alone = targets.set_index("name").loc[intended].reset_index().assign(frame=range(len(shots)))
    framed = shots.assign(frame=alone.frame)
    visible = tp.autoaim.query(level, alone, framed, width=360, height=180, range=1e6).target >= 0

    for reach in RANGES:
        straight = play(tmp_path, shots, width=0, height=0, range=reach)[2] == intended
        for width, height in itertools.product(WIDTHS, HEIGHTS):
            cone = {"width": width, "height": height, "range": reach}
            locked, points, victims = play(tmp_path, shots, select=select, **cone)
            locks = tp.autoaim.query(level, targets, shots, select=select, **cone)
            assert list(np.append(targets.name, "")[locks.target]) == list(locked)
            assert list(np.append(tp.autoaim.POINTS, "no_target")[locks.point]) == list(points)
            hit = victims == intended
            for rate, outcome in {
                "lock_rate": locked != "",
                "hit_rate": hit,
                "unassisted_hit_rate": straight,
                "rescue_rate": hit & ~straight,
                "harm_rate": straight & ~hit,
                "steal_rate": (locked != "") & (locked != intended) & visible,
            }.items():
                assert study[rate].sel(cone) == outcome.mean(), (rate, cone)
    assert study.rescue_rate.max() > 0
    assert study.steal_rate.max() > 0


def test_workers_order_and_paths_change_nothing(real):
    level, targets, shots = real
    folder = level_folder("MAP01")
    one = tp.autoaim.query(level, targets, shots, workers=1)
    assert (one.target >= 0).sum() == 3242  # As Embree's own triangles give: see bench/.
    many = tp.autoaim.query(level, folder / "targets.csv", folder / "shots.csv", workers=2)
    assert np.array_equal(one, many)
    assert np.array_equal(np.flip(one, axis=1), tp.autoaim.query(level, targets, shots[::-1]))
    studies = [tp.autoaim.sweep(level, targets, shots, width=WIDTHS, workers=n) for n in (1, 2)]
    assert studies[0].identical(studies[1])


def shots_ahead(count, **columns):
    return pd.DataFrame({"x": [0] * count, "y": 0, "z": 0, "yaw": 0, "pitch": 0, **columns})


@pytest.mark.parametrize("far_away", [0, 1e4, 9e8])
@pytest.mark.parametrize(("width", "reach"), [(0.01, 1), (10, 1024), (179.9, 1e5), (300, 1024)])
def test_a_target_just_inside_the_cone_is_locked_and_one_just_outside_is_not(
    far_away, width, reach
):
    level = tp.Level.load(level_folder("MAP01") / "level.obj", up="z")
    draw = np.random.default_rng(1)
    count = 400
    eye = draw.uniform(-999, 999, (3, count)) + np.array([[far_away], [-far_away], [1e4]])
    yaw, side = draw.uniform(-180, 180, count), draw.choice([-1, 1], count)
    shots = dict(zip("xyz", eye, strict=True)) | {
        "yaw": yaw,
        "pitch": 0 * yaw,
        "frame": range(count),
    }
    step = 1e-5  # units: less than a float resolves, and more than a double does
    for aside, further, is_locked in ((-1, -1, True), (1, -1, False), (-1, 1, False)):
        bearing = np.radians(yaw + side * width / 2) + side * aside * step / reach
        offset = (reach + further * step) * np.array([np.cos(bearing), np.sin(bearing), 0 * yaw])
        targets = dict(zip("xyz", eye + offset, strict=True)) | {"frame": range(count)}
        locks = tp.autoaim.query(
            level, targets, shots, width=width, range=reach, allow_outside=True
        )
        assert ((locks.target >= 0) == is_locked).all()


def test_a_shot_sees_only_its_own_frame():
    targets = {"frame": [1, 2, 2], "name": ["a", "a", "b"], "x": 100, "y": [0, 90, 1], "z": 0}
    locks = tp.autoaim.query(tp.Level(), targets, shots_ahead(3, frame=[2, 1, 3]))
    assert locks.target.tolist() == [2, 0, -1]
    with pytest.raises(tp.InputError, match="shots: there is no column 'frame'"):
        tp.autoaim.query(tp.Level(), targets, shots_ahead(1))


def test_the_shooter_and_its_team_are_no_targets():
    targets = {"name": list("abc"), "x": [9, 99, 199], "y": 0, "z": 0, "team": ["x", "x", "y"]}
    shots = shots_ahead(4, shooter=["", "a", "a", ""], team=["", "", "y", "x"])
    assert tp.autoaim.query(tp.Level(), targets, shots).target.tolist() == [0, 2, 1, 2]


def test_the_interval_is_wilsons():
    shots = shots_ahead(100, yaw=[0] * 20 + [90] * 80)
    study = tp.autoaim.sweep(tp.Level(), {"x": [99], "y": 0, "z": 0}, shots).squeeze()
    assert list(study) == ["lock_rate", "lock_rate_low", "lock_rate_high"]
    # The roots of (0.2 - p)^2 = z^2 p (1 - p) / 100.
    z2 = 1.959964**2 / 100
    roots = sorted(np.roots([1 + z2, -0.4 - z2, 0.04]))
    assert [float(study.lock_rate_low), float(study.lock_rate_high)] == pytest.approx(roots)


@pytest.mark.parametrize(
    ("shots", "options", "message"),
    [
        (shots_ahead(2, x=[0, np.nan]), {}, "shots, row 1: 'x' is empty or NaN"),
        (shots_ahead(2, yaw=["1", "north"]), {}, "shots, row 1: 'yaw' must be a finite number"),
        (shots_ahead(1).drop(columns="z"), {}, "there is no column 'z'"),
        (shots_ahead(1, intended="imps"), {}, "did you mean 'imp'"),
        (shots_ahead(1), {"width": [10, 361]}, "'width' must be at most 360"),
        (shots_ahead(1), {"widht": 1}, "did you mean 'width'"),
        (shots_ahead(0), {}, "at least one shot"),
    ],
)
def test_bad_tables_and_cones_are_refused(shots, options, message):
    with pytest.raises(tp.InputError, match=message):
        tp.autoaim.sweep(tp.Level(), {"name": ["imp"], "x": 9, "y": 0, "z": 0}, shots, **options)


def test_a_real_level_is_walked_shot_through_and_gated(cli, tmp_path):
    folder = level_folder("MAP01")
    (tmp_path / "scenarios").mkdir()
    scenario = tmp_path / "scenarios/patrol.toml"
    scenario.write_text(f"""
        duration = 5
        level = {{ mesh = '{folder}/level.obj', up = 'z' }}
        input = [
          {{ actor = 'w*', move = [1, 0], turn = 30 }},
          {{ actor = 'w*', at = 2, press = 'jump', may_refuse = true }},
          {{ actor = 'w*', at = 4, press = 'fire' }},
        ]
        expect = [{{ event = 'death', where.detail = 'fell', count = 0 }}, {{ hit = {{}} }}]
        [[actor]]
        table = '{folder}/targets.csv'
        [[actor]]
        table = '{folder}/walkers.csv'
        team = 'walkers'
        walk.collide_with_actors = false
        autoaim.width = 10
    """)
    cli("bless")
    cli("check")
    scenario.write_text(scenario.read_text().replace("width = 10", "width = 9"))
    assert "tick 241" in cli("check", status=1).stdout
