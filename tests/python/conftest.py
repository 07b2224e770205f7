import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "command" in getattr(item, "fixturenames", ()):
            item.add_marker("command")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """`./dev matrix` names another build."""
    return os.environ.get("TICKPROOF_COMMAND", str(Path(sys.executable).with_name("tickproof")))


@pytest.fixture
def cli(command, tmp_path):
    """Runs the command in the test's own folder. `text` is all that it printed."""

    def run(*arguments, status=0, **options):
        options.setdefault("cwd", tmp_path)
        done = subprocess.run(
            [command, *map(str, arguments)], capture_output=True, text=True, **options
        )
        done.text = done.stdout + done.stderr
        assert done.returncode == status, done.text
        return done

    return run


@pytest.fixture
def cover(tmp_path):
    """A copy of the auto-aim scenario, at scenarios/cover.toml in the test's own folder."""
    (tmp_path / "scenarios").mkdir()
    return Path(shutil.copy(ROOT / "scenarios/autoaim/cover.toml", tmp_path / "scenarios"))
