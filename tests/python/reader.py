"""Follows a page of the docs as a reader would, in a copy of the checkout.

Every fenced block is used, and one that fits none of these fails:

    sh       Each line runs, and ends with status 0 unless a comment says `# exit status N`.
             One that ends in `&` runs until the end of the page.
    python   Runs, after the page's earlier Python.
    toml     Runs as a scenario, which must pass.
    text     Its lines are lines of what the last block printed, in that order.

A comment on the line above a block changes that:

    <!-- file: PATH -->      It is saved there, for the blocks that follow.
    <!-- extends: PATH -->   It is a part of a scenario, and runs on top of that one.
    <!-- from: PATH -->      Its lines are lines of that file, in that order.

`<!-- run: COMMAND -->` is a line of `sh` that readers do not see.
"""

import contextlib
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import tickproof as tp

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(sys.executable).parent
STEP = re.compile(
    r"^<!-- run: (?P<hidden>.*?) -->$"
    r"|(?:^ *<!-- (?P<how>file|extends|from): (?P<path>\S+) -->\n)?"
    r"^ *(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n(?P<body>.*?)^ *(?P=fence)$",
    re.M | re.S,
)
RUNS_THESE_TESTS = "./dev test"


def copy_checkout(folder):
    """It shares the real build, so its `dev` takes that as done: other tests are using it."""
    for part in ("scenarios", "golden", "examples"):
        shutil.copytree(ROOT / part, folder / part)
    (folder / ".venv").symlink_to(BIN.parent)
    (folder / "build").symlink_to((BIN / "tickproof").resolve().parent)
    before, build, after = (ROOT / "dev").read_text().partition("\nbuild() {")
    assert build
    (folder / "dev").write_text(f"{before}{build} return;{after}")
    (folder / "dev").chmod(0o755)
    return folder


def assert_lines_among(body, text):
    remaining = (line.strip() for line in text.splitlines())
    for line in filter(None, map(str.strip, body.splitlines())):
        assert line in remaining, f"this line is missing, or out of order:\n{line}\nin:\n{text}"


class Reader:
    """It works in the current folder, which a `cd` changes."""

    def __init__(self, home):
        self.home = home
        self.environment = {
            "HOME": str(home),
            "TMPDIR": str(home),
            "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
        }
        self.names = {"__name__": "page"}
        self.printed = ""
        self.unused_files = []
        self.servers = []

    def follow(self, text):
        try:
            for step in STEP.finditer(text):
                self.take(step)
        finally:
            self.stop_servers()
        assert not re.search("```|~~~", STEP.sub("", text)), "a fenced block is malformed"
        assert not self.unused_files, "nothing runs after these files are saved"

    def take(self, step):
        if step["hidden"]:
            self.printed = self.shell(step["hidden"])
            return
        body = textwrap.dedent(step["body"])
        match step["how"], step["language"]:
            case "file", _:
                Path(step["path"]).parent.mkdir(parents=True, exist_ok=True)
                Path(step["path"]).write_text(body)
                self.unused_files.append(step["path"])
            case "from", _:
                assert_lines_among(body, (ROOT / step["path"]).read_text())
            case "extends", "toml":
                self.scenario(f'extends = "{step["path"]}"\n{body}')
            case None, "toml":
                self.scenario(body)
            case None, "sh":
                self.printed = "".join(map(self.shell, body.replace("\\\n", "").splitlines()))
            case None, "python":
                self.printed = self.python(body)
            case None, "text":
                assert_lines_among(body, self.printed)
            case _:
                raise AssertionError(f"nothing tests this block:\n{step[0]}")

    def scenario(self, text):
        Path("snippet.toml").write_text(text)
        assert tp.run("snippet.toml").failures == [], text

    def python(self, code):
        self.unused_files.clear()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, self.names)
        return printed.getvalue()

    def shell(self, line):
        self.unused_files.clear()
        command = line.partition(" # ")[0].strip()
        if command == RUNS_THESE_TESTS:
            return ""
        if command.endswith("&"):
            self.start_server(command.removesuffix("&"))
            return ""
        folder = self.home / "folder"
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", f"trap 'pwd > \"{folder}\"' EXIT\n{line}"],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        status = re.search(r"# exit status (\d)", line)
        assert done.returncode == (int(status[1]) if status else 0), f"{line}\n{done.stdout}"
        os.chdir(folder.read_text().removesuffix("\n"))
        return done.stdout

    def start_server(self, command):
        server = ["bash", "-c", f"exec {command}"]
        self.servers.append(subprocess.Popen(server, env=self.environment, start_new_session=True))

    def stop_servers(self):
        ended_early = [server.args for server in self.servers if server.poll() is not None]
        for server in self.servers:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()
        assert not ended_early
