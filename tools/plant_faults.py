"""Plants small faults in the mechanics, one at a time, and sees whether anything notices.

usage: ./dev faults [COUNT [SEED]]. It works on a copy of the tracked files, under build/faults.
"""

import filecmp
import math
import os
import random
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pybind11

from tools.builds import ROOT, quietly

COPY = ROOT / "build" / "faults"
SOURCES = {".cpp", ".hpp", ".py", ".toml", ".h5", ".txt"}
HUNG_AFTER = 120  # Seconds. A fault that never ends is caught too.
# The Python tests that look at mechanics.
PYTHON_TESTS = [f"tests/python/test_{name}.py" for name in ("doom", "autoaim", "pixel", "levels")]
SWAPS = [
    (r" < ", " > "),
    (r" > ", " < "),
    (r" <= ", " > "),
    (r" >= ", " < "),
    (r" == ", " != "),
    (r" && ", " || "),
    (r" - ", " + "),
    (r" \+ ", " - "),
    (r"world\.tick\(\)", "(world.tick() + 1)"),
    (r"\.x\(\)", ".y()"),
    (r"std::min\(", "std::max("),
    (r"std::max\(", "std::min("),
]
# Comments and messages, and checks that say nothing until something else is already wrong.
NOT_BEHAVIOUR = re.compile(r'^\s*(//|#|template)|"|require\(|static_assert')
NOT_RULES = re.compile(r"\b(broken_invariant|explain\w*|declare|validate)\(.*\{$")


class Fault(NamedTuple):
    file: Path
    line: int
    text: str


def faults_in(file: Path) -> Iterator[Fault]:
    skipped_until = ""
    for number, line in enumerate(file.read_text().splitlines()):
        if not skipped_until and NOT_RULES.search(line):
            skipped_until = line[: len(line) - len(line.lstrip())] + "}"
        if skipped_until or NOT_BEHAVIOUR.search(line):
            skipped_until = "" if line == skipped_until else skipped_until
            continue
        for pattern, swap in SWAPS:
            for found in re.finditer(pattern, line.split("//")[0]):
                yield Fault(file, number, line[: found.start()] + swap + line[found.end() :])


def shuffled_faults(seed: int) -> list[Fault]:
    """Interleaves the families of mechanics, so that the small ones are tried too."""
    families = []
    for family in sorted(path for path in (COPY / "sim/mechanics").iterdir() if path.is_dir()):
        files = sorted(file for file in family.rglob("*.cpp") if "explain" not in file.name)
        families.append([fault for file in files for fault in faults_in(file)])
    chance = random.Random(seed)
    # By the root of its size: a family with four times the code gets twice the faults.
    turns = [
        (turn / math.sqrt(len(faults)), fault)
        for faults in families
        for turn, fault in enumerate(chance.sample(faults, len(faults)))
    ]
    return [fault for _, fault in sorted(turns)]


def refresh_copy() -> None:
    """Leaves unchanged files alone, so that they are not compiled again."""
    listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in listed:
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        if not (COPY / name).exists() or not filecmp.cmp(ROOT / name, COPY / name, shallow=False):
            shutil.copy(ROOT / name, COPY / name)
    for folder in {Path(name).parts[0] for name in listed}:
        for file in list((COPY / folder).rglob("*")):
            if file.suffix in SOURCES and str(file.relative_to(COPY)) not in listed:
                file.unlink()
    options = ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", "-DCMAKE_CXX_FLAGS=-fpch-preprocess"]
    options += [
        "-DTICKPROOF_TESTS=ON",
        "-DTICKPROOF_PYTHON=ON",
        f"-DPython_EXECUTABLE={sys.executable}",
    ]
    options += [f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"]
    quietly("cmake", "-S", COPY, "-B", COPY / "build", "-GNinja", *options)
    # The tests look for the command beside their Python.
    venv.create(COPY / ".venv", clear=True, symlinks=True)
    (COPY / ".venv/bin/tickproof").symlink_to(COPY / "build/tickproof")


def builds(target: str) -> bool:
    command = ["cmake", "--build", "build", "--target", target]
    environment = os.environ | {"CCACHE_BASEDIR": str(COPY)}
    return subprocess.run(command, cwd=COPY, capture_output=True, env=environment).returncode == 0


def passes(*command: str) -> bool:
    packages = os.pathsep.join([str(COPY / "python"), sysconfig.get_path("purelib")])
    environment = os.environ | {"PYTHONPATH": packages}
    try:
        done = subprocess.run(
            command, cwd=COPY, env=environment, capture_output=True, timeout=HUNG_AFTER
        )
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def outcome() -> str | None:
    """What notices the copy's state: None if it does not compile."""
    for name, target, command in (
        ("check", "tickproof", ["build/tickproof", "check"]),
        ("tests", "tickproof_tests", ["build/tickproof_tests"]),
        ("pytest", "_core", [".venv/bin/python", "-m", "pytest", "-x", *PYTHON_TESTS]),
    ):
        if not builds(target):
            return None
        if not passes(*command):
            return name
    return "MISSED"


def outcome_with(fault: Fault) -> str | None:
    original = fault.file.read_text()
    lines = original.splitlines()
    lines[fault.line] = fault.text
    fault.file.write_text("\n".join(lines) + "\n")
    try:
        return outcome()
    finally:
        fault.file.write_text(original)


def main(count: str = "40", seed: str = "1") -> int:
    refresh_copy()
    if outcome() != "MISSED":
        raise SystemExit("the copy must build and pass before any fault is planted")
    outcomes: list[str] = []
    for fault in shuffled_faults(int(seed)):
        if len(outcomes) == int(count):
            break
        if noticed := outcome_with(fault):
            outcomes.append(noticed)
            place = f"{fault.file.relative_to(COPY)}:{fault.line + 1}"
            print(f"{noticed:6} {place}: {fault.text.strip()}", flush=True)
    print(f"{len(outcomes) - outcomes.count('MISSED')} of {len(outcomes)} faults were caught")
    return 1 if "MISSED" in outcomes else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
