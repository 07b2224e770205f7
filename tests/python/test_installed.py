"""The examples that no page of the docs builds or runs."""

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


def test_the_same_mechanic_in_python_gives_the_same_bits(root):
    assert "1 passed" in shell(sys.executable, "dash.py", "check", cwd=root / "examples/dash")


@pytest.mark.unsanitized
def test_a_game_calls_the_rules_without_hdf5(build_example):
    game = build_example("own_ray_cast", "-DCMAKE_DISABLE_FIND_PACKAGE_HDF5=ON") / "build/game"
    assert shell(game).splitlines() == [
        "aim: target 7, head",
        "hit: right",
        "walk: stopped at 19, 96",
    ]
    assert "hdf5" not in shell("ldd", game).replace(str(game), "")
