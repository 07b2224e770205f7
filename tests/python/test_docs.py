"""Follows the pages as a reader would, in a folder of their own.

A `sh` or `python` block runs. A command ends with status 0 unless its comment says otherwise. Each
line of a `text` block starts a line of the last output. A block after `<!-- file: PATH -->` is
saved there. `shell` marks commands that install or build, which other tests cover.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?^```(\w+)\n(.*?)^```", re.M | re.S)
FROM_NOTHING = ["README.md", "docs/tutorial.md"]
IN_A_CHECKOUT = ["docs/goldens.md", "docs/results.md"]


def follow(page, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*command, status=0):
        done = subprocess.run(
            command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    printed = None
    for file, language, body in BLOCK.findall(page.read_text()):
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(body)
        elif language == "python":
            printed = run(sys.executable, "-c", body)
        elif language == "sh":
            for line in body.replace("\\\n", "").splitlines():
                status = re.search(r"# exit status (\d)", line)
                printed = run("bash", "-c", line, status=int(status[1]) if status else 0)
        elif language == "text":
            for line in body.splitlines():
                assert any(one.startswith(line) for one in printed.splitlines()), printed
    assert printed is not None, "the page has nothing to run"


@pytest.mark.parametrize("page", FROM_NOTHING + IN_A_CHECKOUT)
def test_the_page_can_be_followed(page, root, tmp_path):
    if page in IN_A_CHECKOUT:
        for folder in ("scenarios", "golden", "examples"):
            shutil.copytree(root / folder, tmp_path / folder)
    follow(root / page, tmp_path)


def test_every_link_leads_somewhere(root):
    for page in [root / "README.md", *root.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, f"{page.name} links to {target}#{anchor}"
