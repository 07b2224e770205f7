import shutil
import subprocess
import sys

import pytest

import tickproof as tp

pytest_plugins = ["pytester"]


@pytest.fixture
def project(pytester, root):
    """Two scenarios with goldens, a base, and one ordinary test."""
    for name in ("scenarios/cover.toml", "scenarios/build/wall.toml", "scenarios/_base.toml"):
        (pytester.path / name).parent.mkdir(exist_ok=True)
        shutil.copy(root / "scenarios/autoaim/cover.toml", pytester.path / name)
    assert tp.bless()
    pytester.makepyfile(**{"tests/test_game": "def test_game(): pass"})
    return pytester


def turn_on(project, more=""):
    project.makeini(f"[pytest]\ntickproof_scenarios = scenarios\n{more}")


def test_it_is_installed_but_does_nothing_until_turned_on(project):
    project.makepyfile(test_light="import sys\ndef test(): assert 'tickproof' not in sys.modules")
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert "tickproof-" in done.stdout
    assert " 2 passed in" in done.stdout


def test_a_flag_or_a_setting_turns_it_on(project):
    project.runpytest("--tickproof").assert_outcomes(passed=3)
    turn_on(project, "testpaths = tests")
    project.runpytest().assert_outcomes(passed=3)
    project.runpytest("tests").assert_outcomes(passed=1)
    project.runpytest("scenarios/cover.toml").assert_outcomes(passed=1)
    project.runpytest("-m", "tickproof", "-k", "wall").assert_outcomes(passed=1, deselected=2)


def test_it_fails_whatever_check_fails(project):
    turn_on(project)
    cover = project.path / "scenarios/cover.toml"
    cover.write_text(cover.read_text().replace("yaw = 4", "yaw = 3"))
    (project.path / "scenarios/broken.toml").write_text("duraton = 1")
    (project.path / "scenarios/build/wall.toml").rename(project.path / "scenarios/new.toml")
    result = project.runpytest("--junitxml=junit.xml")
    result.assert_outcomes(passed=1, failed=4)
    for part in ("player.yaw", "did you mean 'duration'", "is missing", "has no scenario"):
        assert part in result.stdout.str()


def test_an_empty_or_missing_suite_does_not_pass(project):
    turn_on(project)
    for folder in ("scenarios", "golden"):
        shutil.rmtree(project.path / folder)
    assert project.runpytest().ret == pytest.ExitCode.USAGE_ERROR
    project.mkdir("scenarios")
    project.runpytest().assert_outcomes(passed=1, failed=1)


def test_goldens_may_lie_elsewhere(project):
    (project.path / "golden").rename(project.path / "kept")
    turn_on(project, "tickproof_golden = kept")
    project.runpytest().assert_outcomes(passed=3)


def test_a_conftest_can_register_mechanics(pytester, root):
    shutil.copytree(root / "examples/dash", pytester.path, dirs_exist_ok=True)
    pytester.makeconftest("import dash")
    try:
        pytester.runpytest("--tickproof").assert_outcomes(passed=1)
    finally:
        tp.unregister("dash")
