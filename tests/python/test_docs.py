"""Every page can be followed. reader.py says how each block is run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import tickproof as tp
from reader import ROOT, Reader, copy_checkout
from tickproof._registry import registered

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_checkout(tmp_path / "checkout"))
    monkeypatch.setattr(sys, "path", ["", *sys.path])  # As at Python's prompt.
    (tmp_path / "home").mkdir()
    yield Reader(tmp_path / "home")
    for name in registered():
        tp.unregister(name)


def after_your_engine(reader):
    """Another jump in Godot fails both commands."""
    script = Path("player.gd")
    script.write_text(script.read_text().replace("= 420 /", "= 410 /"))
    axes = "--engine godot --scale 32 --feet"
    reader.shell("godot3-server --path . --fixed-fps 60")
    reader.shell(f"tickproof diff run.h5 log.csv {axes} --atol 0.25 # exit status 1")
    reader.shell(
        f"tickproof verify jump.toml --log log.csv --events events.csv {axes} # exit status 1"
    )


def after_your_mechanic(reader):
    """The mechanic in C++ gets the whole command line, and the installed libraries can move."""

    def dashproof(arguments):
        return reader.shell(f"build/dashproof {arguments}")

    scenario = "scenarios/dash.toml"
    assert "passed" in dashproof(f"run {scenario} --set tick_rate=144")
    assert "player.y" in dashproof(f"run {scenario} --set player.dash.distance=170 # exit status 1")
    dashproof(f"audit {scenario}")
    dashproof("report golden/dash.h5 -o dash.html")
    assert "cooling_down" in dashproof(f"explain {scenario} --tick 37")
    reader.shell('mv ~/.local ~/"moved prefix"')
    reader.shell('cmake -B build -U tickproof_DIR -DCMAKE_PREFIX_PATH="$HOME/moved prefix"')


AFTER = {"your-engine.md": after_your_engine, "your-mechanic.md": after_your_mechanic}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_can_be_followed(page, reader):
    reader.follow(page.read_text())
    if page.name in AFTER:
        AFTER[page.name](reader)


@pytest.mark.parametrize(
    "page",
    [
        "```sh\ntickproof chek\n```",
        "```sh\ntrue # exit status 1\n```",
        "- In a list:\n\n  ```sh\n  false | cat\n  ```",
        "```sh\necho a; echo b\n```\n```text\nb\na\n```",
        "```python\nprint(12)\n```\n```text\n1\n```",
        "```toml\nexpect = [{ event = 'death' }]\n```",
        "```cpp\nint untested;\n```",
        "```\nno language\n```",
        "```sh\nnever closed",
        "<!-- from: dev -->\n```sh\nnot there\n```",
        "<!-- file: a.toml -->\n```toml\nnever = 'read'\n```",
    ],
)
def test_a_wrong_page_is_noticed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AssertionError):
        Reader(tmp_path).follow(page)


def test_the_commands_options_and_functions_named_in_prose_exist(command):
    spans = {span for page in PAGES for span in re.findall(r"`([^`\n]+)`", page.read_text())}
    words = [span.split() for span in spans]
    commands = {one[1] for one in words if one[0] == "tickproof" and len(one) > 1}
    helps = {name: subprocess.getoutput(f"'{command}' {name} --help") for name in commands}
    dev = subprocess.check_output([ROOT / "dev", "--help"], text=True)
    for program, *rest in filter(lambda one: len(one) > 1, words):
        if program == "./dev":
            assert f"\n  {rest[0]} " in dev
        elif program == "tickproof" and rest[0] != "--version":
            assert f"tickproof {rest[0]}" in helps[rest[0]]
            for option in re.findall(r"(?<!\w)--?[a-z][\w-]*", " ".join(rest)):
                assert re.search(rf"(?<![\w-]){option}(?![\w-])", helps[rest[0]]), rest
    for span in spans:
        if named := re.match(r"tp(\.\w+)+", span):
            eval(named[0], {"tp": tp})


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, f"{page.name} links to {target}#{anchor}"
