import json
import os
import resource
import subprocess

import pytest
import yaml

from reader import copy_checkout


def names_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_it_writes_a_passing_suite_with_its_schema(cli, tmp_path):
    written = json.loads(cli("init", "new/suite", "--json").stdout)["written"]
    assert sorted(written) == names_in(tmp_path)
    suite = tmp_path / "new/suite"
    assert "2 passed, 0 failed" in cli("check", cwd=suite).text
    for scenario in suite.glob("scenarios/*.toml"):
        schema = scenario.read_text().splitlines()[0].removeprefix("#:schema ")
        assert (scenario.parent / schema).read_text() == cli("schema").stdout


@pytest.mark.parametrize("folder", [".", "tests/it's #1: $HOME"])
def test_its_workflow_gates_the_suite_and_uploads_what_it_writes(cli, tmp_path, folder):
    (tmp_path / ".git").mkdir()
    assert ("move it to" in cli("init", folder).text) == (folder != ".")
    workflow = yaml.safe_load((tmp_path / folder / ".github/workflows/tickproof.yml").read_text())
    *steps, upload = workflow["jobs"]["check"]["steps"]
    copy_checkout(tmp_path / ".tickproof")
    # All its scripts run, in order. They install nothing here, and GitHub's own actions cannot run.
    script = "\n".join(["apt-get() { :; }", *(step["run"] for step in steps if "run" in step)])

    def status(**variables):
        environment = {"PATH": os.environ["PATH"]} | workflow["env"] | variables
        return subprocess.call(["bash", "-ec", script], cwd=tmp_path, env=environment)

    assert status(TICKPROOF_REF="") != 0
    assert not (tmp_path / upload["with"]["path"]).exists()
    assert status() == 0
    arena = tmp_path / folder / "scenarios/_arena.toml"
    arena.write_text(arena.read_text().replace("jump_speed = 420", "jump_speed = 421"))
    assert status() == 1
    uploaded = tmp_path / upload["with"]["path"]
    assert "<failure" in (uploaded / "junit.xml").read_text()
    assert list(uploaded.rglob("jump*.html"))


@pytest.mark.parametrize("name", ["scenarios/jump.toml", "golden/cover.h5"])
def test_it_overwrites_nothing(cli, tmp_path, name):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text("mine")
    assert f"{name} already exists" in cli("init", ".", status=2).text
    assert names_in(tmp_path) == [name]
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.unsanitized
def test_a_failure_leaves_no_half_suite(cli, tmp_path):
    cli(
        "init",
        ".",
        status=3,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert names_in(tmp_path) == []
