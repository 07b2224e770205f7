"""The C++ examples, built as a user would build them: against an installed prefix."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def shell(*arguments, status=0, **options):
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def build_example(root, command, tmp_path_factory):
    tree = Path(command).resolve().parent
    if not (tree / "cmake_install.cmake").exists():
        pytest.skip("this tickproof was not built by CMake in place")
    work = tmp_path_factory.mktemp("installed")
    shell("cmake", "--install", tree, "--prefix", work / "staged")
    prefix = (work / "staged").rename(work / "moved prefix")

    def build(name, *options):
        folder = shutil.copytree(root / "examples" / name, work / name)
        configure = ["cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}"]
        shell(*configure, *options, cwd=folder)
        shell("cmake", "--build", "build", cwd=folder)
        return folder

    return build


def test_a_mechanic_in_cpp_gets_the_whole_command_line(build_example):
    folder = build_example("dash")

    def dashproof(*arguments, status=0):
        return shell(folder / "build/dashproof", *arguments, status=status, cwd=folder)

    scenario = "scenarios/dash.toml"
    assert "1 passed, 0 failed" in dashproof("check")
    assert "passed" in dashproof("run", scenario, "--set", "tick_rate=144")
    assert "player.y" in dashproof("run", scenario, "--set", "player.dash.distance=170", status=1)
    dashproof("audit", scenario)
    dashproof("report", "golden/dash.h5", "-o", "dash.html")
    assert "cooling_down" in dashproof("explain", scenario, "--tick", 37)


def test_the_same_mechanic_in_python_gives_the_same_bits(root):
    assert "1 passed" in shell(sys.executable, "dash.py", "check", cwd=root / "examples/dash")


def test_a_game_calls_the_rules_without_hdf5(build_example):
    game = build_example("own_ray_cast", "-DCMAKE_DISABLE_FIND_PACKAGE_HDF5=ON") / "build/game"
    assert shell(game).splitlines() == [
        "aim: target 7, head",
        "hit: right",
        "walk: stopped at 19, 96",
    ]
    assert "hdf5" not in shell("ldd", game).replace(str(game), "")
