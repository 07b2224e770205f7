import copy
from pathlib import Path

import pytest

import tickproof as tp

SCENARIOS = Path(__file__).resolve().parents[2] / "scenarios"


def saved(run, path):
    run.save(path)
    return path.read_bytes()


@pytest.mark.parametrize(
    "scenario", sorted(SCENARIOS.glob("*/[!_]*.toml"))[::3], ids=lambda path: path.stem
)
def test_stepping_and_forking_give_the_bytes_of_a_run(scenario, tmp_path):
    run = tp.run(scenario)
    simulation = tp.Simulation(scenario)
    fork = simulation.step().step(simulation.last_tick // 2).fork()
    for stepped in (simulation.finish(), fork.finish()):
        assert saved(stepped, tmp_path / "a.h5") == saved(run, tmp_path / "b.h5")
        assert stepped.failures == run.failures


def test_a_fork_has_its_own_future(cover):
    simulation = tp.Simulation(cover).step(10)
    jumper = copy.deepcopy(simulation).give("player", press="jump").step(12)
    assert (simulation.tick, jumper.tick, jumper.time) == (10, 22, 22 / 60)
    height = jumper["player"].position[2] - simulation["player"].position[2]
    assert height == pytest.approx(420 * 0.2 - 490 * 0.2**2)
    assert simulation.step(12).actor("player").grounded and not jumper["player"].grounded
    assert "jump" in set(jumper.result().events.kind) - set(simulation.result().events.kind)


def test_given_inputs_count_from_now_and_the_result_says_how_to_play_them_again(cover, tmp_path):
    simulation = tp.Simulation(cover, set={"player.yaw": 0}).step(6)
    simulation.give("player", move=(1, 0), at=0.1, until=0.2).give("play*", press="fire")
    result = simulation.step(70).result()
    assert simulation["player"].position[0] == pytest.approx(30)
    assert result.hits.tick.tolist() == [7, 31] and result.passed is False
    (tmp_path / "again.toml").write_text(result.attrs["scenario"])
    again = tp.run(tmp_path / "again.toml")
    assert again.trajectory.equals(result.trajectory) and again.hits.equals(result.hits)


def test_step_until_and_now(cover):
    simulation = tp.Simulation(cover)
    assert not simulation.step_until("aim", most=5)
    assert simulation.step_until("aim", other="imp") and simulation.tick == 31
    assert simulation.now.hits.victim.tolist() == ["imp"]
    assert simulation.now.trajectory.health.values.tolist() == [[100, 90]]
    assert simulation.step().now.events.empty
    assert not simulation.step_until("aim") and simulation.tick == 60


def test_queries_answer_and_change_nothing(cover):
    simulation = tp.Simulation(cover)
    low, high = ([[0, 0, z], [400, 0, z]] for z in (20, 50))
    assert simulation.ray(*low)[:2] == ("actor", "player")
    wall = simulation.ray(*low, ignore="player")
    assert wall.kind == "level" and wall.distance == pytest.approx(280)
    assert simulation.ray(*high, ignore="player") == ("actor", "imp", (304, 0, 50), 304)
    assert simulation.ray(*high, actors=False) is None
    assert simulation.aim("player") == ("imp", "head", (320, 0, 55), {"imp": "locked"})
    assert simulation.aim("player", look=(6, 0)) == (None, None, None, {"imp": "outside_width"})
    assert simulation.finish().trajectory.equals(tp.run(cover).trajectory)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda s: s.step(-1), "fork first"),
        (lambda s: s.step(10**9), "limit"),
        (lambda s: s["ump"], "did you mean 'imp'"),
        (lambda s: s.give("ump", press="fire"), "no actor"),
        (lambda s: s.give("player", press="fier"), "did you mean 'fire'"),
        (lambda s: s.give("player"), "does nothing"),
        (lambda s: s.step_until("aimm"), "did you mean 'aim'"),
        (lambda s: s.aim("imp"), "has no"),
        (lambda s: s.ray([0, 0], [1, 1, 1]), "3 numbers"),
        (lambda s: s.ray([0, 0, 0], [1, 1, float("nan")]), "finite"),
    ],
)
def test_misuse_is_refused_and_harms_nothing(cover, misuse, message):
    simulation = tp.Simulation(cover)
    with pytest.raises(tp.InputError, match=message):
        misuse(simulation)
    assert simulation.finish().passed


def test_a_tick_that_fails_halfway_ends_the_simulation(cover):
    class Faulty(tp.Mechanic):
        def tick(self, world):
            raise RuntimeError("halfway")

    cover.write_text(cover.read_text().replace("[actor.walk]", "[actor.faulty]"))
    tp.register("faulty")(Faulty)
    try:
        simulation = tp.Simulation(cover)
    finally:
        tp.unregister("faulty")
    with pytest.raises(tp.InputError, match="halfway"):
        simulation.step()
    with pytest.raises(tp.InputError, match="middle of tick 1"):
        simulation.result()
    assert "failed" in repr(simulation)
