"""Engines' logs: `diff` and `verify`."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import tickproof as tp

SCENARIO = """
duration = 0.8
level.box = [{ min = [-512, -512, -16], max = [512, 512, 0] }]
actor = [
    { name = "hero", position = [10, 20, 35], size = [32, 32, 70], yaw = 170, walk = {} },
    { name = "imp", position = [400, 0, 28] },
]
input = [{ actor = "hero", press = "jump", turn = 30 }]
[[expect]]
"""
PEAK = 'value = "hero.z"\nwhen = 0.4\nnear = 124.6\nwithin = 0.1'


def flight(times, jump_speed=420):
    """The hero's motion, from its rule."""
    times = np.asarray(times)
    z = 35 + jump_speed * times - 490 * times**2
    return pd.DataFrame(
        {"time": times, "actor": "hero", "x": 10, "y": 20, "z": z, "yaw": 170 + 30 * times}
    )


def by_tick(ticks=range(49), **keys):
    return flight(np.divide(ticks, 60), **keys).drop(columns="time").assign(tick=ticks)


UNEVEN = np.cumsum(np.random.default_rng(1).uniform(0.004, 0.03, 60))
UNEVEN = UNEVEN[UNEVEN < 0.8]


@pytest.fixture
def diff(cli, tmp_path):
    (tmp_path / "s.toml").write_text(SCENARIO + PEAK)
    tp.run(tmp_path / "s.toml").save(tmp_path / "run.h5")

    def run(log, *options, status=0, atol=1e-9):
        log.to_csv(tmp_path / "log.csv", index=False)
        return cli("diff", "run.h5", "log.csv", "--atol", atol, *options, status=status).text

    return run


@pytest.fixture
def verify(cli, tmp_path):
    def run(expectation, log, *options, status=0):
        (tmp_path / "s.toml").write_text(SCENARIO + expectation)
        log.to_csv(tmp_path / "log.csv", index=False)
        return cli("verify", "s.toml", "--log", "log.csv", *options, status=status).text

    return run


def test_it_says_what_was_compared_and_what_was_not(diff):
    text = diff(by_tick().assign(fps=60))
    assert "compared x, y, z, yaw of hero on 49 rows" in text
    assert "log.csv lacks the actor imp" in text
    assert "log.csv lacks the columns vx, vy, vz, pitch, health, grounded" in text
    assert "not read from log.csv: fps" in text


def test_a_whole_exported_run_is_exactly_the_same(diff, tmp_path):
    rows = tp.open(tmp_path / "run.h5").trajectory.to_dataframe().reset_index()
    diff(rows.sample(frac=1, random_state=1).astype({"grounded": bool}), atol=0)


def test_the_first_wrong_value_is_named(diff):
    log = by_tick()
    log.loc[[20, 30], "x"] = 11
    assert "tick 20: hero.x is 10, was 11 (2 values differ)" in diff(log, status=1)
    (case,) = json.loads(diff(log, "--json", status=1))["cases"]
    assert case["differences"]["first_tick"] == 20


@pytest.mark.parametrize("engine", ["unity", "unreal", "godot"])
def test_an_engines_axes_units_feet_and_names(diff, engine):
    ours = by_tick()
    x, y, z = ours.x / 32, ours.y / 32, (ours.z - 35) / 32
    x, y, z, yaw = {
        "unity": (x, z, y, (90 - ours.yaw) % 360),
        "unreal": (x, -y, z, -ours.yaw),
        "godot": (x, z, -y, ours.yaw - 90),
    }[engine]
    log = pd.DataFrame(
        {"Frame": ours.tick + 500, "actor": "BP_1", "x": x, "y": y, "z": z, "H": yaw}
    )
    names = "--rename", "Frame=tick,H=yaw", "--rename", "BP_1=hero", "--start", 500
    diff(log, "--engine", engine, "--scale", 32, "--feet", *names)
    diff(log, "--engine", engine, "--scale", 32, *names, status=1)
    diff(log, "--scale", 32, "--feet", *names, status=1)


def test_uneven_frames_are_compared_at_their_own_times(diff):
    sag = 980 / 60**2 / 8  # Of a parabola under a chord one tick long.
    diff(flight(UNEVEN).assign(vz=420 - 980 * UNEVEN), atol=sag)
    diff(flight(UNEVEN, jump_speed=421), atol=sag, status=1)
    diff(flight(UNEVEN).assign(vz=430 - 980 * UNEVEN), atol=sag, status=1)
    diff(flight(UNEVEN).assign(yaw=171 + 30 * UNEVEN), atol=sag, status=1)


def test_rounded_times_and_other_rates_find_their_ticks(diff):
    diff(flight(np.arange(49) / 60).round({"time": 3}))
    thirty = flight(np.arange(25) / 30).drop(columns="time").assign(tick=range(25))
    diff(thirty, "--tick-rate", 30)
    diff(thirty, status=1)


@pytest.mark.parametrize(
    ("log", "status", "message"),
    [
        (by_tick(range(48)), 1, "stops early: at tick 47"),
        (flight(UNEVEN[:-4]), 1, "stops early"),
        (by_tick([0, 30]), 1, "stops early"),
        (by_tick([0]), 1, "stops early"),
        (by_tick(range(10, 49)), 1, "starts late"),
        (by_tick([*range(10), *range(40, 49)]), 1, "no rows between tick 9"),
        (by_tick(range(100, 149)), 1, "has nothing from tick 0"),
        (by_tick().assign(actor="heron"), 1, "has heron, but run.h5 has hero, imp"),
        (by_tick().drop(columns="actor"), 2, "--actor"),
        (by_tick()[["tick", "actor"]], 2, "no column is one of x, y, z"),
        (by_tick()[:0], 2, "no rows"),
        (by_tick([*range(49), 7]), 2, "log.csv:51: 'hero' has an earlier row"),
        (by_tick().replace({"x": {10: "nan"}}), 2, "log.csv:2: 'x' must be a finite number"),
        (by_tick(range(1, 49)), 0, "48 rows"),
        (by_tick(range(0, 49, 5)), 0, "10 rows"),
        (by_tick(range(52)), 0, "not compared: 3 rows"),
    ],
)
def test_a_log_must_cover_the_run(diff, log, status, message):
    assert message in diff(log, status=status, atol=0.1)


def test_two_logs(cli, tmp_path):
    logs = {"a": by_tick(), "b": flight(UNEVEN), "c": by_tick(jump_speed=400), "d": by_tick()[:30]}
    for name, log in logs.items():
        log.to_csv(tmp_path / f"{name}.csv", index=False)
    for pair, status in {"aa": 0, "ab": 0, "ba": 0, "ac": 1, "ad": 1, "da": 1}.items():
        cli("diff", *(f"{name}.csv" for name in pair), "--atol", 0.2, status=status)


def test_a_log_option_without_a_log_is_an_error(diff, cli):
    assert "only to an engine's log" in cli("diff", "run.h5", "run.h5", "--feet", status=2).text


def test_verify_judges_the_log_and_not_the_simulation(verify, tmp_path):
    assert "passed: 1 expectation" in verify(PEAK, flight(UNEVEN), "-o", "log.h5")
    assert_allclose(tp.open(tmp_path / "log.h5").trajectory.z[2:47, 0], by_tick().z[2:47], atol=0.2)
    text = verify(PEAK, by_tick(jump_speed=400), "--junit", "out.xml", status=1)
    assert "s.toml:9:1: hero.z is 116.6 on tick 24" in text
    assert "116.6" in (tmp_path / "out.xml").read_text()
    assert "will not overwrite" in verify(PEAK, by_tick(), "-o", "log.csv", status=2)


def test_a_log_gets_a_report(diff, verify, cli, tmp_path):
    verify(PEAK, by_tick(jump_speed=400), "--report", "a.html", "-o", "log.h5", status=1)
    assert "hero.z is 116.6 on tick 24" in (tmp_path / "a.html").read_text()
    cli("report", "log.h5", "-o", "a.html")
    for first, second in [("log.csv", "run.h5"), ("run.h5", "log.csv")]:
        cli("report", first, "--against", second, "--atol", 1.1, "-o", "a.html")
        assert "tick 4: hero.z is" in (tmp_path / "a.html").read_text()


def test_an_invariant_sees_a_frame_between_two_ticks(verify):
    log = flight(np.arange(193) / 240)
    always = 'value = "hero.z"\nwhen = "always"\nmin = 0'
    verify(always, log)
    log.loc[42, "z"] = -5
    assert "hero.z is -5 on tick 10" in verify(always, log, status=1)
    verify(always + "\nduring = [0.2, 0.8]", log)


@pytest.mark.parametrize(
    ("expectation", "message"),
    [
        ('value = "hero.health"\nmin = 1', "gives no 'health'"),
        ('value = "*.z"\nmin = 0', "has no actor 'imp'"),
        ('value = "hero.z"\nmin = 0', "stops early"),
        ('value = "hero.z"\nwhen = "never"\nmax = 0', "stops early"),
        ('value = "hero.z"\nwhen = 0.7\nmin = 0', "does not have hero at tick 42"),
        ('event = "death"\ncount = 0', "give --events"),
        ("hit = {}\ncount = 0", "give --hits"),
    ],
)
def test_an_expectation_without_data_is_an_error(verify, expectation, message):
    assert message in verify(expectation, by_tick()[:30], status=2)


def test_events_and_hits_are_counted(verify, tmp_path):
    (tmp_path / "e.csv").write_text("time,event,subject\n0.9,land,Hero\n0.01,Jump,Hero\n")
    (tmp_path / "h.csv").write_text("tick,attacker,damage\n5,imp,10\n6,imp,20\n")
    files = "--events", "e.csv", "--hits", "h.csv"
    jump = 'event = "jump"\nwhere = { subject = "hero", tick = 1 }\ncount = 1'
    verify(jump, by_tick(), *files)
    verify("hit = { damage = 20 }\ncount = 1", by_tick(), *files)
    assert "found 0" in verify('event = "land"', by_tick(), *files, status=1)
    assert "stops early" in verify(jump, by_tick()[:30], *files, status=1)
    air = 'event = "jump"\nwhere = { detail = "air" }\ncount = 0'
    assert "e.csv has no column 'detail'" in verify(air, by_tick(), *files, status=2)
