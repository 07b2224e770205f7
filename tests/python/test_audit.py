import json
import shutil

import pytest

import tickproof as tp

EULER_LEDGE = """
duration = 2
integrator = "semi_implicit_euler"
level.box = [{ min = [-9, -9, -9], max = [99, 9, 0] }, { min = [60, -9, 0], max = [999, 9, 85] }]
actor = [{ name = "p", position = [0, 0, 28], walk = {} }]
input = [{ actor = "p", press = "jump", move = [1, 0] }]
expect = [{ value = "p.z", near = 113 }]
"""

ISLAND = """
duration = 4
level = { mesh = "art/floor.obj", up = "z" }
actor = [{ table = "art/people.csv", walk = {} }]
input = [
  { actor = "p", table = "art/inputs.csv" },
  { actor = "p", press = "jump", after = { event = "land", nth = 50 } },
]
expect = [{ value = "p.x", near = 0 }]
"""


@pytest.fixture
def island(tmp_path):
    art = tmp_path / "game/art"
    art.mkdir(parents=True)
    (art / "floor.obj").write_text("v -99 -99 0\nv 99 -99 0\nv 99 99 0\nv -99 99 0\nf 1 2 3 4\n")
    (art / "people.csv").write_text("name,x,y,z\np,0,0,28\n")
    (art / "inputs.csv").write_text("tick,press\n1,jump\n")
    (tmp_path / "game/island.toml").write_text(ISLAND)
    return "game/island.toml"


def test_no_scenario_has_a_finding(root):
    result = tp.audit(root / "scenarios", nudges=False)
    assert result.passed, result.text
    assert len(result.scenarios) > 10


def test_a_finding_fails_the_audit_and_can_be_rerun(cli, tmp_path):
    (tmp_path / "ledge.toml").write_text(EULER_LEDGE)
    assert "FAIL at 30 Hz" in cli("audit", "ledge.toml", status=1).text
    cli("run", "ledge.toml", "--set", "tick_rate=30", status=1)
    cli("audit", "ledge.toml", "--set", "integrator=exact")
    report = json.loads(cli("audit", ".", "--json", "--rate", "20", status=1).stdout)
    assert {(one["kind"], one["rerun"]) for one in report["findings"]} == {
        ("tick_rate", "at 30 Hz"),
        ("tick_rate", "at 20 Hz"),
    }


def test_a_margin_is_where_the_run_starts_to_fail(cover):
    result = tp.audit(cover)
    assert result
    narrower, wider = result.parameters["player.autoaim.width"]["margins"]
    assert wider["flips_at"] is None
    assert narrower["holds_to"] - narrower["flips_at"] < 0.05
    assert tp.run(cover, {"player.autoaim.width": narrower["holds_to"]}).passed
    assert not tp.run(cover, {"player.autoaim.width": narrower["flips_at"]}).passed
    assert "walk.jump_speed" in result.uncaught
    assert "autoaim.width" not in result.uncaught


def test_coverage_is_that_of_the_whole_suite(cover, root):
    assert "walk.jump_speed" in tp.audit(cover.parent).uncaught
    for name in ("_floor.toml", "double_jump.toml"):
        shutil.copy(root / "scenarios/walk" / name, cover.parent)
    result = tp.audit(cover.parent)
    assert "walk.jump_speed" not in result.uncaught
    assert "walk.acceleration" in result.uncaught  # No scenario sets it.
    assert "melee" in result.unused_mechanics
    assert result.text == tp.audit(cover.parent, workers=1).text


def test_an_audit_does_not_pass_for_want_of_anything_to_audit(cli, cover, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "no scenario" in cli("audit", "empty", status=1).text
    assert "imp.health" in cli("audit", cover, "--set", "imp.health=50", status=1).text
    (cover.parent / "broken.toml").write_text("duraton = 1")
    assert "broken.toml:1" in cli("audit", status=2).text
    cli("audit", "missing.toml", status=2)
    cli("audit", cover, "--rate", "0", status=2)


@pytest.mark.parametrize(
    ("name", "mend", "most_inputs"),
    [("ledge", "player.walk.air_jumps=0", 4), ("wall_gap", "level.box.6.min.y=300", 2)],
)
def test_a_hole_is_found_until_it_is_closed(cli, root, tmp_path, name, mend, most_inputs):
    scenario = root / f"scenarios/hunt/{name}.toml"
    report = json.loads(cli("hunt", scenario, "-o", "found.toml", "--json", status=1).stdout)
    assert report["kind"] == "expectation"
    assert len(report["inputs"]) <= most_inputs < report["inputs_before_shrinking"]
    assert report["failure"].split(": ", 1)[1] in cli("run", "found.toml", status=1).text
    cli("run", "found.toml", "--set", mend)
    closed = cli("hunt", scenario, "-o", "none.toml", "--set", mend, "--runs", 500)
    assert "nothing found in 500 runs" in closed.text
    assert [path.name for path in tmp_path.iterdir()] == ["found.toml"]


def test_the_ledge_takes_a_double_jump(root, tmp_path):
    assert tp.hunt(root / "scenarios/hunt/ledge.toml", tmp_path / "found.toml").found
    events = tp.run(tmp_path / "found.toml").events
    assert list(events[events.kind == "jump"].detail) == ["ground", "air"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_workers_do_not_change_the_find(root, seed):
    one, all = (
        tp.hunt(root / "scenarios/hunt/ledge.toml", seed=seed, workers=n) for n in (1, None)
    )
    assert one.found
    assert one == all


def test_a_fall_fails_from_wherever_it_is_written(cli, tmp_path, island):
    (tmp_path / "deep/down").mkdir(parents=True)
    (tmp_path / "link").symlink_to("deep/down")
    assert "fell out of the world" in cli("hunt", island, "-o", "link/found.toml", status=1).text
    for folder, path in [(tmp_path, "link/found.toml"), (tmp_path / "deep", "down/found.toml")]:
        report = json.loads(cli("run", path, "--json", cwd=folder, status=1).stdout)
        (failure,) = report["failures"]
        assert "'death'" in failure
    cli("run", "link/found.toml", "--set", "level.scale=100")
    cli("hunt", island, "--set", "hunt.may_fall=true", "--runs", 50)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "hunt.actors=['q']"], "'q', which is no actor"),
        (["--set", "hunt.inputs=['jmp']"], "did you mean 'jump'"),
        (["--set", "hunt.inputs=[]"], "nobody to drive"),
        (["--runs", "0"], "at least 1"),
        (["-o", "game/art/floor.obj"], "will not overwrite"),
        (["-o", "nowhere/found.toml"], "nowhere"),
    ],
)
def test_a_hunt_that_could_find_nothing_is_refused(cli, island, arguments, message):
    assert message in cli("hunt", island, *arguments, status=2).text
