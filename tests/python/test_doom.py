"""Auto-aim's doom mode, and `select = "angle"`. The eye is at (0, 0, 0), facing +X."""

import numpy as np
import pandas as pd
import pytest
from bench.levels import level_folder

import tickproof as tp
from test_autoaim import play


@pytest.fixture
def fire(tmp_path):
    """Gives the lock's target and detail, and the hits."""

    def run(targets, boxes=(), rule="mode = 'doom'", more="", **overrides):
        def box(low, high):
            return f"{{ min = {low}, max = {high} }}"

        actors = "".join(f"{{ name = '{n}', position = {p} }}," for n, p in targets.items())
        (tmp_path / "s.toml").write_text(f"""
            duration = 0.01
            level = {{ box = [{", ".join(box(*one) for one in boxes)}] }}
            actor = [{actors} {{ name = 'p', position = [0, 0, -13], autoaim = {{ {rule} }} }}]
            input = [{{ actor = 'p', press = 'fire' }}]
            {more}
        """)
        result = tp.run(tmp_path / "s.toml", set=overrides)
        return (result.events.other[0], result.events.detail[0]), result.hits

    return run


def test_fans_are_tried_ahead_then_left_then_right(fire):
    targets = {"far": [900, 0, 0], "port": [500, 49, 0], "starboard": [300, -30, 0]}
    for name, fan in [("far", "ahead"), ("port", "left"), ("starboard", "right")]:
        lock, hits = fire(targets)
        assert lock == (name, fan)
        assert len(hits) == (fan == "ahead")
        del targets[name]
    assert fire({"between": [800, 40, 0]})[0] == ("", "no_target")


@pytest.mark.parametrize("sign", [1, -1])
def test_slopes_end_at_0_625_whatever_the_pitch(fire, sign):
    looking_away = {"p.pitch": -60 * sign}
    lock, hits = fire({"t": [416, 0, sign * 276]}, **looking_away)
    assert lock == ("t", "ahead") and hits.z[0] == pytest.approx(sign * 249)
    assert fire({"t": [416, 0, sign * 278.1]}, **looking_away)[0] == ("", "no_target")


def test_range_is_to_the_box(fire):
    assert fire({"t": [1040, 0, 0]})[0] == ("t", "ahead")
    assert fire({"t": [1040.1, 0, 0]})[0] == ("", "no_target")


def test_it_aims_through_the_widest_gap_however_narrow(fire):
    def slab(low, high):
        return [200, -99, low], [200, 99, high]

    target = {"t": [416, 0, 0]}
    assert fire(target, [slab(-99, 4)])[1].z[0] == pytest.approx((8 + 28) / 2)
    slits = [slab(-99, -5), slab(-4.999, 3), slab(3.002, 99)]
    assert fire(target, slits)[1].z[0] == pytest.approx(6.002)
    assert fire(target, slits, rule="")[0] == ("", "no_target")
    assert fire(target, [slab(-99, 3), slab(3, 99)])[0] == ("", "no_target")


def test_it_passes_over_the_hidden_the_dead_and_allies(fire):
    targets = {"near": [216, 0, -60], "far": [616, 0, 60]}
    assert fire(targets)[0][0] == "near"
    assert fire(targets, **{"near.health": 0})[0][0] == "far"
    assert fire(targets, **{"near.team": "a", "p.team": "a"})[0][0] == "far"
    wall = "breakable_wall = [{ name = 'w', min = [100, -99, -99], max = [108, 99, 0] }]"
    assert fire(targets, more=wall)[0][0] == "far"


def test_explain_gives_each_fate(fire, cli):
    places = {"locked": [200, 0, 0], "farther": [400, 0, 0], "outside_width": [0, 300, 0]}
    places |= {"out_of_range": [2000, 0, 0], "outside_height": [100, 0, 300]}
    fire(places | {"hidden": [700, 0, 0]}, [([600, -99, -99], [608, 99, 99])])
    lines = cli("explain", "s.toml", "--tick", 1).stdout.splitlines()
    for fate in [*places, "hidden"]:
        assert any(line.count(fate) == 2 for line in lines), fate


def test_select_angle_prefers_the_crosshair_and_then_the_closer(fire):
    targets = {"close": [200, 0, 60], "aligned": [800, 20, 0], "twice_as_far": [1000, -25, 0]}
    assert fire(targets, rule="")[0][0] == "close"
    assert fire(targets, rule="select = 'angle'", **{"p.yaw": 0.01})[0][0] == "aligned"
    assert fire(targets, rule="select = 'angle'", **{"p.yaw": -1})[0][0] == "twice_as_far"
    assert fire(targets, rule="select = 'angle'", **{"p.pitch": 15})[0][0] == "close"
    in_line = {"a_far": [800, 0, 0], "b_near": [400, 0, 0]}
    assert fire(in_line, rule="select = 'angle'")[0][0] == "b_near"


def test_scenario_query_and_sweep_agree_on_a_real_level(tmp_path):
    folder = level_folder("MAP01")
    level = tp.Level.load(folder / "level.obj", up="z")
    targets, shots = pd.read_csv(folder / "targets.csv"), pd.read_csv(folder / "shots.csv")[:400]
    intended = shots.intended.to_numpy()
    study = tp.autoaim.sweep(level, targets, shots, mode="doom", width=[1, 90], range=[1024, 300])
    for reach in study.range.values.tolist():
        locked, fans, victims = play(tmp_path, shots, mode="doom", range=reach)
        locks = tp.autoaim.query(level, targets, shots, mode="doom", range=reach)
        assert list(np.append(targets.name, "")[locks.target]) == list(locked)
        assert list(np.array(["ahead", "left", "right", "no_target"])[locks.point]) == list(fans)
        assert set(locks.point) == {-1, 0, 1, 2}
        straight = play(tmp_path, shots, width=0, height=0, range=reach)[2] == intended
        hit = victims == intended
        for rate, outcome in {
            "lock_rate": locked != "",
            "hit_rate": hit,
            "rescue_rate": hit & ~straight,
            "harm_rate": straight & ~hit,
        }.items():
            assert study[rate].sel(range=reach).values == pytest.approx(outcome.mean()), rate
