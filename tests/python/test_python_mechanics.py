import subprocess
import sys
import textwrap
import threading

import numpy as np
import pytest

import tickproof as tp
from tickproof import _registry

ARENA = """
duration = 0.1
[level]
box = [{ min = [-512, -512, -16], max = [512, 512, 0] }, { min = [100, -8, 0], max = [108, 8, 99] }]
[[actor]]
name = "imp"
position = [0, 200, 28]
[[actor]]
name = "player"
position = [0, 0, 28]
[actor.walk]
"""


@pytest.fixture(autouse=True)
def forget_mechanics():
    yield
    for name in list(_registry._registered):
        tp.unregister(name)


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "scenarios").mkdir()

    def write(more="[actor.ours]", name="a", top=""):
        path = tmp_path / "scenarios" / f"{name}.toml"
        path.write_text(top + ARENA + textwrap.dedent(more))
        return path

    return write


def ours(**members):
    return tp.register("ours")(type("Ours", (tp.Mechanic,), members))


def column(run, name, actor="player"):
    return run.trajectory[name].sel(actor=actor).values.tolist()


def test_parameters_are_read_overridden_and_recorded(scenario):
    seen = []

    @tp.register("ours")
    class Ours(tp.Mechanic):
        speed: float = tp.param(3, least=0)
        count = tp.param(2)
        on = tp.param(False)
        mode = tp.param("low", choices=["low", "high"])
        goal = tp.param((1, 2, 3), kind="point")
        beats = tp.param([0.5])

        def start(self, world):
            seen.append((self.speed, self.count, self.on, self.mode, self.goal, self.beats))

    path = scenario("[actor.ours]\nspeed = 4.5\nmode = 'HIGH'\nbeats = [1, 2]")
    run = tp.run(path, set={"player.ours.goal.z": 9, "player.ours.on": True})
    assert seen[-1] == (4.5, 2, True, "high", (1, 2, 9), [1, 2])
    assert "count = 2" in run.attrs["scenario"]
    for key, value, message in [
        ("speed", -1, "at least 0"),
        ("count", 1.5, "whole number"),
        ("mode", "mid", '"low" or "high"'),
        ("sped", 1, "did you mean 'speed'"),
    ]:
        with pytest.raises(tp.InputError, match=message):
            tp.run(path, set={f"player.ours.{key}": value})


def test_methods_follow_the_phases_of_a_tick(scenario):
    calls = []

    def noting(method):
        return lambda self, world, *more: calls.append((world.tick, method))

    methods = ["start", "press", "tick", "move", "detect", "react"]
    ours(presses={"poke": ""}, **{method: noting(method) for method in methods})
    tp.run(scenario("[actor.ours]\n[[input]]\nactor = 'player'\npress = 'poke'"))
    assert calls[:6] == [(0, "start"), *((1, method) for method in methods[1:])]
    assert calls[-1] == (6, "react")


def test_a_placed_mechanic_sees_strikes_and_logs(scenario):
    @tp.register("spikes")
    class Spikes(tp.Mechanic):
        scope = "placed"
        events = {"blood": ""}

        def detect(self, world):
            assert world.cast((0, 0, 50), (200, 0, 50)) == (100, 0, 50)
            assert world.cast((0, 0, 50), (99, 0, 50)) is None
            for actor in world.actors_in((-1, 199, 0), (1, 201, 1)):
                world.strike(actor, 40)

        def react(self, world):
            for hit in world.hits:
                world.emit("blood", other=hit.victim, value=len(world.events))

    run = tp.run(scenario("[[spikes]]\nname = 'pit'"))
    assert column(run, "health", "imp") == [100, 60, 20, -20, -20, -20, -20]
    assert set(zip(run.hits.attacker, run.hits.weapon, strict=True)) == {("pit", "spikes")}
    blood = run.events.query("kind == 'blood'")
    assert blood[["tick", "subject", "other"]].values.tolist() == [
        [tick, "pit", "imp"] for tick in (1, 2, 3)
    ]
    assert blood.value.iloc[-1] > blood.value.iloc[0]  # It saw the death.


def test_it_can_launch_veto_and_record(scenario):
    @tp.register("ours")
    class Ours(tp.Mechanic):
        columns = {"stamina": "", "age": ""}
        stamina = 10
        age = 0

        def tick(self, world):
            self.stamina -= 1
            self.age = world.tick
            if world.tick == 1:
                self.actor.vz = 420

        def forbids(self, world, name, actor):
            return "tired" if name == "jump" else None

    run = tp.run(scenario("[actor.ours]\n[[input]]\nactor = 'player'\npress = 'jump'"))
    assert column(run, "stamina") == [10, 9, 8, 7, 6, 5, 4]
    assert column(run, "age") == [0, 1, 2, 3, 4, 5, 6]
    assert column(run, "z")[-1] == pytest.approx(28 + 42 - 4.9, abs=0.05)
    assert "refused on tick 1 (tired)" in run.failures[0]


def test_no_state_leaks_between_actors_runs_or_threads(scenario):
    @tp.register("ours")
    class Ours(tp.Mechanic):
        columns = {"total": ""}
        beats = tp.param([1.0])
        history = []
        grid = np.zeros(1)
        total = 0

        def tick(self, world):
            self.history.append(world.random())
            self.beats.append(1)
            self.grid += 1
            self.total = sum(self.history) + len(self.beats) + self.grid[0]

    second = "[[actor]]\nname = 'twin'\nposition = [0, -99, 28]\n[actor.ours]"
    paths = [scenario("[actor.ours]\n" + second, name) for name in "abcdefgh"]
    run = tp.run(paths[0])
    assert column(run, "total") != column(run, "total", "twin")
    assert 13 < column(run, "total", "twin")[-1] < 19
    assert column(run, "total") != column(tp.run(paths[0], set={"seed": 2}), "total")
    assert len(tp.bless(paths, workers=2).written) == 8
    assert tp.bless(paths).written == []
    results = []
    threads = [threading.Thread(target=lambda: results.append(tp.check(paths))) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [result.passed for result in results] == [True] * 3
    assert (Ours.history, Ours.grid[0]) == ([], 0)


def test_an_exception_names_the_tick_and_the_actor_and_spares_the_suite(scenario):
    ours(tick=lambda self, world: 1 / (world.tick - 3))
    bad, good = scenario(), scenario("", "good")
    message = r"tick 3: player: ours.tick raised ZeroDivisionError: .*test_python_mechanics.py:\d+"
    with pytest.raises(tp.InputError, match=message) as caught:
        tp.run(bad)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert caught.value.__cause__.__traceback__
    result = tp.bless(bad, good, workers=2)
    assert [case["status"] for case in result.cases] == ["bad_input", "passed"]
    assert "tick 3: player" in repr(result)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"tick": lambda s, w: w.emit("dsh"), "events": {"dash": ""}}, "did you mean 'dash'"),
        ({"tick": lambda s, w: setattr(s.actor, "x", float("nan"))}, "nan is not a number"),
        ({"tick": lambda s, w: setattr(s.actor, "helth", 1)}, "AttributeError"),
        ({"tick": lambda s, w: w.actor("imb")}, "did you mean 'imp'"),
        ({"tick": lambda s, w: sys.exit(0)}, "SystemExit"),
        ({"tick": lambda s: None}, "TypeError"),
        ({"tick": lambda s, w: None, "columns": {"unset": ""}}, "tick 0: player.*unset"),
        ({"forbids": lambda s, w, n, a: w.strike(a, 1)}, "may only look"),
        ({"forbids": lambda s, w, n, a: True}, "None or a reason"),
    ],
)
def test_misuse_is_an_error(scenario, members, message):
    ours(**members)
    with pytest.raises(tp.InputError, match=message):
        tp.run(scenario("[actor.ours]\n[[input]]\nactor = 'player'\npress = 'jump'"))


def test_ctrl_c_in_a_mechanic_stops_the_suite(scenario):
    def interrupted(self, world):
        raise KeyboardInterrupt

    ours(tick=interrupted)
    with pytest.raises(KeyboardInterrupt):
        tp.check([scenario(name=name) for name in "abcd"], workers=2)


def test_listed_details_are_checked_and_unlisted_ones_are_free(scenario):
    members = {"presses": {"poke": ""}, "press": lambda *_: "tired"}
    never = "[actor.ours]\n[[expect]]\nevent = 'refused'\nwhere.detail = 'tierd'\ncount = 0"
    ours(**members)
    assert tp.run(scenario(never)).passed
    with pytest.raises(tp.InputError, match="unknown detail 'tierd'"):
        tp.run(scenario(never.removeprefix("[actor.ours]")))
    ours(**members, event_details={"refused": ["tired"]})
    with pytest.raises(tp.InputError, match="did you mean 'tired'"):
        tp.run(scenario(never))


@pytest.mark.parametrize(("controls", "heeded"), [((), True), (["move"], True), (["turn"], False)])
def test_a_mechanic_heeds_a_move_unless_its_controls_leave_it_out(scenario, controls, heeded):
    ours(scope="world", controls=controls, tick=lambda *_: None)
    assert tp.run(scenario("[ours]\n[[input]]\nactor = 'imp'\nmove = [1, 0]")).passed == heeded


def test_a_kept_actor_is_refused_after_its_run(scenario):
    kept = []
    ours(start=lambda self, world: kept.append(self.actor))
    tp.run(scenario())
    with pytest.raises(RuntimeError, match="only inside"):
        kept[0].x = 1


@pytest.mark.parametrize(
    ("name", "members", "message"),
    [
        ("walk", {}, "already registered"),
        ("health", {}, "already a key of an actor"),
        ("My Dash", {}, "lower_case name"),
        ("ours", {"tick": tp.Mechanic.tick}, "defines none of"),
        ("ours", {"presses": {"dash": ""}}, "go together"),
        ("ours", {"events": ["dash"]}, "must be a dict"),
        ("ours", {"needs": "walk"}, "must be a list"),
        ("ours", {"scope": "global"}, "among actor, placed, world"),
        ("ours", {"columns": {"health": ""}}, "already has 'health'"),
        ("ours", {"name": tp.param("")}, "cannot be named"),
        ("ours", {"speed": tp.param(None)}, "the default of 'speed'"),
        ("ours", {"speed": tp.param(-1.0, least=0)}, "'speed' must be at least 0"),
    ],
)
def test_a_bad_class_is_refused_when_registered(scenario, name, members, message):
    with pytest.raises(tp.InputError, match=message):
        tp.register(name)(type("Bad", (tp.Mechanic,), {"tick": lambda s, w: None, **members}))
    assert tp.run(scenario("")).passed


@pytest.mark.parametrize("work", ["tp.run(long)", "tp.check(long, long2)", "tp.run(short)"])
def test_the_interpreter_exits_cleanly_during_work_on_other_threads(scenario, work):
    paths = [scenario(name=name) for name in ("short", "long", "long2")]
    for path in paths[1:]:
        path.write_text(path.read_text().replace("duration = 0.1", "duration = 100000"))
    program = f"""
        import atexit, sys, threading
        short, long, long2 = sys.argv[1:]
        atexit.register(lambda: print(tp.run(short).passed))
        import tickproof as tp
        running = threading.Event()

        @tp.register("ours")
        class Ours(tp.Mechanic):
            def tick(self, world):
                running.set()

        def forever():
            while True:
                {work}

        threading.Thread(target=forever, daemon=True).start()
        running.wait()
    """
    command = [sys.executable, "-c", textwrap.dedent(program), *paths]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "True\n", "")


def test_bless_refuses_a_mechanic_that_does_not_repeat(scenario, tmp_path):
    outside = iter(range(99))
    ours(start=lambda self, world: setattr(self.actor, "pitch", next(outside)))
    assert "two runs of it differ" in repr(tp.bless(scenario()))
    assert not list(tmp_path.rglob("*.h5"))


def test_a_fork_has_its_own_state_and_its_own_actors(scenario):
    @tp.register("ours")
    class Ours(tp.Mechanic):
        presses = {"curse": ""}

        def start(self, world):
            self.victim, self.curses = world.actor("imp"), []

        def press(self, world, name, actor):
            self.curses.append(1 + world.random())

        def tick(self, world):
            self.victim.health -= sum(self.curses)

    def cursed_once():
        return tp.Simulation(scenario()).give("player", press="curse").step(2)

    original = cursed_once()
    same, worse = original.fork(), original.fork()
    worse.give("player", press="curse").step(4)
    expected = cursed_once().step(4)["imp"].health
    assert original.step(4)["imp"].health == expected
    del original
    assert same.step(4)["imp"].health == expected
    assert worse["imp"].health < expected - 4 < 90


def test_state_that_cannot_be_forked_is_an_error(scenario):
    ours(start=lambda self, world: setattr(self, "lock", threading.Lock()))
    with pytest.raises(tp.InputError, match="tick 0: player: the state of ours cannot be deep"):
        tp.Simulation(scenario()).fork()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_sweep_goes_on_past_a_point_that_raises(scenario, workers):
    ours(power=tp.param(1.0), tick=lambda s, w: w.strike(w.actor("imp"), 12 / s.power))
    metrics = {"left": lambda run: column(run, "health", "imp")[-1]}
    grid = tp.sweep(scenario(), {"player.ours.power": [0, 1, 2]}, metrics=metrics, workers=workers)
    assert grid.left.values[1:].tolist() == [28, 64]
    assert "tick 1: player: ours.tick raised ZeroDivisionError" in grid.error.values[0]


def test_the_sweep_command_refuses_a_store_from_before_an_edit(tmp_path):
    (tmp_path / "drift.toml").write_text("actor = [{name = 'p', position = [0, 0, 0], drift = {}}]")

    def sweep(step):
        program = (
            "import sys, tickproof as tp\n"
            "class Drift(tp.Mechanic):\n"
            f"    steps = [{step}]\n"
            "    def tick(self, world): pass\n"
            "tp.register('drift')(Drift)\n"
            "sys.exit(tp.main('sweep drift.toml --vary seed=1,2 -o s.h5'.split()))"
        )
        return subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)

    assert sweep(1).returncode == 0
    assert b"2 from s.h5" in sweep(1).stdout
    assert sweep(2).returncode == 2
