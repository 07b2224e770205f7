"""The gameplay diff, tolerances and explain."""

import json
import math
import random
import shutil

import h5py
import numpy as np
import pytest

import tickproof as tp

FLOOR = "level.box = [{ min = [-4096, -4096, -16], max = [4096, 4096, 0] }]\n"
WALKER = '[[actor]]\nname = "p"\nposition = [0, 0, 28]\n[actor.walk]\n'
WALK = FLOOR + WALKER + '[[input]]\nactor = "p"\nmove = [1, 0]\n'


def write(folder, name, text):
    path = folder / "scenarios" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def shots(*ticks):
    fires = "".join(f'[[input]]\nactor = "p"\ntick = {t}\npress = "fire"\n' for t in ticks)
    return '[[actor]]\nname = "p"\nposition = [0, 0, 28]\n[actor.autoaim]\n' + fires


def changes(cli, new, old):
    done = cli("diff", new, old, "--json", status=1)
    return json.loads(done.stdout)["cases"][0]["differences"]["changes"]


def test_a_failure_names_the_cause_the_first_state_and_the_ending(cli, tmp_path):
    write(tmp_path, "a.toml", WALK)
    cli("bless")
    write(tmp_path, "a.toml", WALK.replace("[actor.walk]", "[actor.walk]\nspeed = 360"))
    for command, status in ("check", 1), ("bless", 0):
        text = cli(command, status=status).text
        assert "changed: p.walk.speed is 360, was 300" in text
        assert "tick 1: p.x is 6, was 5" in text
        assert "p is 60 units from where it was" in text
        assert "unexplained" not in text


def test_a_changed_default_is_told_from_a_change_of_code(cli, tmp_path):
    write(tmp_path, "a.toml", WALK)
    cli("bless")
    with h5py.File(tmp_path / "golden/a.h5", "r+") as golden:
        golden["trajectory/y"][40, 0] = 0.25
    text = cli("check", status=1).text
    assert "unexplained" in text
    assert "tick 40: p.y is 0, was 0.25" in text
    with h5py.File(tmp_path / "golden/a.h5", "r+") as golden:
        golden.attrs["scenario"] = golden.attrs["scenario"].replace("speed = 300", "speed = 280")
    assert "changed default: p.walk.speed is 300, was 280" in cli("check", status=1).text


def test_a_changed_file_is_named(cli, tmp_path):
    write(tmp_path, "a.toml", '[[actor]]\ntable = "t.csv"\n')
    write(tmp_path, "t.csv", "name,x,y,z\nimp,1,2,3\n")
    cli("bless")
    write(tmp_path, "t.csv", "name,x,y,z\nimp,1,2,4\n")
    text = cli("check", status=1).text
    assert "changed file: t.csv" in text
    assert "default" not in text


def test_another_lock_is_one_line(cli, tmp_path):
    imps = "".join(
        f'[[actor]]\nname = "imp{i}"\nposition = [{x}, {y}, 28]\n'
        for i, x, y in [(1, 200, 60), (2, 400, 0)]
    )
    scenario = write(tmp_path, "a.toml", shots(31) + imps)
    cli("run", scenario, "-o", "wide.h5", "--set", "p.autoaim.width=40")
    cli("run", scenario, "-o", "narrow.h5")
    text = cli("diff", "narrow.h5", "wide.h5", status=1).text
    assert "tick 31: p aim imp2 (centre), was imp1 (centre)" in text
    assert "tick 31: p hit imp2 (back) with autoaim, was imp1 (back)" in text


@pytest.mark.parametrize(
    ("ticks", "wanted"),
    [
        ([5, 10, 20, 30], ["tick 5: new event: p aim (no_target)"]),
        ([10, 20, 30, 40], ["tick 40: new event: p aim (no_target)"]),
        ([10, 20], ["tick 30: missing event: p aim (no_target)"]),
        ([10, 22, 30], ["tick 20: p aim (no_target) comes 2 ticks later, on tick 22, was 20"]),
        ([20, 30, 35], ["tick 10: p aim (no_target) comes 25 ticks later, on tick 35, was 10"]),
        ([10, 19, 30], ["tick 19: p aim (no_target) comes 1 tick earlier, on tick 19, was 20"]),
    ],
)
def test_one_changed_event_is_one_line(cli, tmp_path, ticks, wanted):
    write(tmp_path, "a.toml", shots(10, 20, 30))
    cli("bless")
    write(tmp_path, "a.toml", shots(*ticks))
    lines = [line.strip() for line in cli("check", status=1).text.splitlines()]
    assert [line for line in lines if line.startswith(("tick", "/"))] == wanted


def test_an_insertion_among_delayed_events_is_found_wherever_it_is(cli, tmp_path):
    ticks = list(range(20, 4000, 20))

    def result(name, fired):
        tp.run(write(tmp_path, "a.toml", "duration = 70\n" + shots(*fired))).save(tmp_path / name)

    result("old.h5", ticks)
    for extra in [9, 3999, *random.Random(1).sample(range(31, 3900, 20), 4)]:
        result("new.h5", [tick + 2 for tick in ticks] + [extra])
        found = changes(cli, "new.h5", "old.h5")
        assert [one["tick"] for one in found if one["kind"] != "moved"] == [extra]
        assert [one["shift"] for one in found if one["kind"] == "moved"] == [2] * len(ticks)
    assert "(198 more moved as much)" in cli("diff", "new.h5", "old.h5", status=1).text


@pytest.mark.parametrize("shift", [10, 20, -10])
@pytest.mark.parametrize("ticks", [[30, 40, 50, 60], [20, 30, 45, 70, 80]])
def test_repeats_that_shift_by_their_own_gap_all_move_alike(cli, tmp_path, ticks, shift):
    imp = '[[actor]]\nname = "imp"\nposition = [300, 0, 28]\n'
    for name, later in ("old.h5", 0), ("new.h5", shift):
        text = "duration = 2\n" + shots(*(tick + later for tick in ticks)) + imp
        tp.run(write(tmp_path, "a.toml", text)).save(tmp_path / name)
    hits = [one for one in changes(cli, "new.h5", "old.h5") if one["table"] == "hits"]
    assert [(one["kind"], one["shift"]) for one in hits] == [("moved", shift)] * len(ticks)


def test_100_000_events_align(cli, tmp_path):
    tp.run(write(tmp_path, "a.toml", shots(1))).save(tmp_path / "old.h5")
    shutil.copy(tmp_path / "old.h5", tmp_path / "new.h5")
    ticks = np.arange(100_000) * 10
    for name, column in ("old.h5", ticks), ("new.h5", np.insert(ticks, 70_000, 699_995)):
        with h5py.File(tmp_path / name, "r+") as file:
            del file["events"]
            file["events/tick"] = column
            file["events/kind"] = np.full(len(column), b"step")
    found = changes(cli, "new.h5", "old.h5")
    assert [(one["kind"], one["tick"]) for one in found] == [("added", 699_995)]


def test_tolerances_are_by_column_and_angles_go_round(cli, tmp_path):
    def check(x, yaw, status, y=0):
        actor = f'[[actor]]\nname = "p"\nposition = [{x}, {y}, 0]\nyaw = {yaw}\n'
        write(tmp_path, "a.toml", actor + "[tolerance]\nx = { rtol = 0.01 }\ntrajectory.yaw = 0.5")
        return cli("check", status=status).text

    check(100, 179.9, 1)
    cli("bless")
    blessed = [(tmp_path / "golden" / name).read_bytes() for name in ("a.h5", "a.txt")]
    assert "within tolerance" in check(100.9, -179.9, 0)
    cli("bless")
    assert [(tmp_path / "golden" / name).read_bytes() for name in ("a.h5", "a.txt")] == blessed
    cli("run", "scenarios/a.toml", "-o", "run.h5")
    cli("diff", "run.h5", "golden/a.h5")
    assert "p.x is 101.1, was 100" in check(101.1, 179.9, 1)
    assert "p.yaw is -179, was 179.9" in check(100, -179, 1)
    assert "p.y is 0.001, was 0" in check(100, 179.9, 1, y=0.001)


def test_a_result_cannot_loosen_its_own_diff(cli, tmp_path):
    cli("run", write(tmp_path, "a.toml", WALK), "-o", "old.h5")
    loose = write(tmp_path, "a.toml", WALK + "[tolerance]\nx = 1e6\nvx = 1e6")
    cli("run", loose, "--set", "p.walk.speed=10", "-o", "new.h5")
    cli("diff", "new.h5", "old.h5", status=1)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("helth = 1", "did you mean 'health'"),
        ("grounded = 1", "no column that can have a tolerance"),
        ("x = -1", "at least 0"),
        ("x = { atol = 1, rtoll = 1 }", "did you mean 'rtol'"),
    ],
)
def test_a_bad_tolerance_is_refused_with_its_line(cli, tmp_path, entry, cause):
    text = cli("run", write(tmp_path, "a.toml", f"{WALK}[tolerance]\n{entry}"), status=2).text
    assert "a.toml:10" in text
    assert cause in text


def test_markdown_groups_by_cause_with_what_needs_a_look_first(cli, tmp_path):
    target = '[[actor]]\nname = "`<b>"\nposition = [300, 0, 28]\n'
    for name in "a1", "a2", "same", "tampered", "gone":
        write(tmp_path, f"{name}.toml", WALK)
    write(tmp_path, "z.toml", shots(1) + target)
    cli("bless", "--golden", "old")
    (tmp_path / "scenarios/gone.toml").unlink()
    for name in "a1", "a2":
        slower = WALK.replace("[actor.walk]", "[actor.walk]\nspeed = 200")
        write(tmp_path, f"{name}.toml", slower)
    write(tmp_path, "z.toml", (shots(1) + target).replace("autoaim]", "autoaim]\nrange = 100"))
    cli("bless", "--golden", "new")
    with h5py.File(tmp_path / "new/tampered.h5", "r+") as golden:
        golden["trajectory/z"][3, 0] = 1
    text = cli("diff", "new", "old", "--markdown", status=1).stdout
    assert [line for line in text.splitlines() if line.startswith("#")] == [
        "## 5 of 6 results changed",
        "### `changed: autoaim.range is 100, was 1024` (1 result)",
        "### Unexplained: no parameter, default or input file changed (1 result)",
        "### `changed: walk.speed is 200, was 300` (2 results)",
        "### Added, removed or unreadable (1 result)",
    ]
    assert "`` tick 1: p aim (no_target), was `<b> (centre) ``" in text


def test_explain_gives_each_reason_with_its_margin(cli, tmp_path):
    y = 300 * math.tan(math.radians(5.4))
    imp = f'[[actor]]\nname = "imp3"\nposition = [300, {y}, 41]\n'
    scenario = write(tmp_path, "a.toml", shots(31) + imp)
    text = cli("explain", scenario, "--tick", 31).stdout
    assert "imp3: outside_width by 0.4 degrees" in text
    assert "nearest events are on tick 31" in cli("explain", scenario, "--tick", 30).stdout
    assert "ticks 0 to 60" in cli("explain", scenario, "--tick", 61, status=2).text
    assert "imp3" in cli("explain", scenario, "--tick", 31, "--about", "imp4", status=2).text

    run, wider = tp.run(scenario), tp.run(scenario, set={"p.autoaim.width": 12})
    scenario.unlink()
    assert run.explain(31) == text
    assert list(run.explain(31).decisions.margin) == pytest.approx([0.4])
    assert "imp3: locked" in wider.explain(31)
    run.save(tmp_path / "run.h5")
    with pytest.raises(tp.InputError, match="scenario"):
        tp.open(tmp_path / "run.h5").explain(31)


def test_explain_names_what_hides_a_point(cli, cover):
    tick = tp.run(cover).events.tick[0]
    assert "centre hidden by triangle" in cli("explain", cover, "--tick", tick).stdout
