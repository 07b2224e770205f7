"""`mechanics`, `schema` and the generated tables of the docs."""

import json
import subprocess
import sys

import jsonschema
import pytest
import tomllib

import tickproof as tp


@pytest.fixture
def generate(root):
    def run(*arguments):
        command = [sys.executable, root / "tools/reference.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    return run


@pytest.fixture(scope="module")
def validator(command):
    schema = json.loads(subprocess.check_output([command, "schema"]))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_docs_are_up_to_date(generate):
    done = generate("--check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_mechanic_has_a_table_in_the_docs(cli, root):
    docs = "".join(page.read_text() for page in (root / "docs").rglob("*.md"))
    tables = json.loads(cli("mechanics", "--json").stdout)["tables"]
    keys = [table["key"] for table in tables if table["family"] != "scenarios"]
    assert [key for key in keys if f"<!-- reference: {key} -->" not in docs] == []


def test_a_stale_table_is_found_and_filled(generate, tmp_path):
    page = tmp_path / "page.md"
    page.write_text("before\n<!-- reference: walk -->\n| old |\n<!-- end -->\nafter\n")
    assert generate("--check", page).returncode == 1
    assert "| old |" in page.read_text()
    assert generate(page).returncode == 0
    text = page.read_text()
    assert "| `speed` | `300` | units/s | 0 to 1000000 |" in text and "| old |" not in text
    assert text.startswith("before\n") and text.endswith("<!-- end -->\nafter\n")
    assert generate("--check", page).returncode == 0


def test_a_missing_end_loses_no_text(generate, tmp_path):
    page = tmp_path / "page.md"
    text = "<!-- reference: walk -->\nprose\n<!-- reference: level -->\n<!-- end -->\n"
    page.write_text(text)
    assert "has no <!-- end -->" in generate(page).stderr
    assert page.read_text() == text


def test_mechanics_lists_what_is_declared(cli):
    text = cli("mechanics", "trap_plate").stdout
    assert "[[trap_plate]]" in text and "fade_out = 0.5" in text and "event plate" in text
    assert "walk" not in cli("mechanics", "level").stdout
    assert "did you mean 'walk'" in cli("mechanics", "wlak", status=2).stderr


def test_the_schema_accepts_every_scenario(validator, root):
    files = sorted((root / "scenarios").rglob("*.toml"))
    assert files
    for file in files:
        errors = [error.message for error in validator.iter_errors(tomllib.loads(file.read_text()))]
        assert errors == [], file


@pytest.mark.parametrize(
    "text",
    [
        "tick_rat = 60",
        "tick_rate = 0",
        "integrator = 'rk4'",
        "actor = [{ name = 'a' }]",
        "actor = [{ name = 'a', position = [0, 0, 0], walk = { sped = 1 } }]",
        "actor = [{ name = 'a', position = [0, 0, 0], walk = { air_jumps = 1.5 } }]",
        "level = { box = [{ min = [0, 0, 0] }] }",
        "trap_plate = [{ name = 'p', min = [0, 0, 0] }]",
        "trap_plate = [{ name = 'p', min = [0, 0], max = [1, 1, 1] }]",
        "input = [{ actor = 'a', press = 'dance' }]",
    ],
)
def test_the_schema_refuses_what_loading_refuses(validator, tmp_path, text):
    assert not validator.is_valid(tomllib.loads(text))
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(tp.InputError):
        tp.run(tmp_path / "bad.toml")
