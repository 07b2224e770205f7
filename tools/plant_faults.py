"""Plants small faults in the mechanics, one at a time, and sees whether anything notices.

usage: ./dev faults [COUNT [SEED]]. It works on a copy of the tracked files, under build/faults.
"""

import filecmp
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.builds import ROOT, quietly

COPY = ROOT / "build" / "faults"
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
    for number, line in enumerate((ROOT / file).read_text().splitlines()):
        if not skipped_until and NOT_RULES.search(line):
            skipped_until = line[: len(line) - len(line.lstrip())] + "}"
        if skipped_until or NOT_BEHAVIOUR.search(line):
            skipped_until = "" if line == skipped_until else skipped_until
            continue
        for pattern, swap in SWAPS:
            for found in re.finditer(pattern, line.split("//")[0]):
                yield Fault(file, number, line[: found.start()] + swap + line[found.end() :])


def refresh_copy() -> None:
    listed = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in listed:
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        if not (COPY / name).exists() or not filecmp.cmp(ROOT / name, COPY / name, shallow=False):
            shutil.copy(ROOT / name, COPY / name)
    options = ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", "-DCMAKE_CXX_FLAGS=-fpch-preprocess"]
    quietly("cmake", "-S", COPY, "-B", COPY / "build", "-GNinja", "-DTICKPROOF_TESTS=ON", *options)


def succeeds(*command: str) -> bool:
    try:
        return (
            subprocess.run(
                command, cwd=COPY, capture_output=True, timeout=600 if command[0] == "env" else 60
            ).returncode
            == 0
        )
    except subprocess.TimeoutExpired:
        return False


def outcome() -> str | None:
    """What notices the copy's state: None if it does not compile."""
    for target, arguments, name in (
        ("tickproof", ["check"], "check"),
        ("tickproof_tests", [], "tests"),
    ):
        if not succeeds(
            "env", f"CCACHE_BASEDIR={COPY}", "cmake", "--build", "build", "--target", target
        ):
            return None
        if not succeeds(f"build/{target}", *arguments):
            return name
    return "MISSED"


def main(count: str = "40", seed: str = "1") -> int:
    refresh_copy()
    if outcome() != "MISSED":
        raise SystemExit("the copy must build and pass before any fault is planted")
    files = sorted(path.relative_to(ROOT) for path in ROOT.glob("sim/mechanics/*/**/*.cpp"))
    faults = [fault for file in files if "explain" not in file.name for fault in faults_in(file)]
    random.Random(int(seed)).shuffle(faults)
    outcomes: list[str] = []
    while faults and len(outcomes) < int(count):
        fault = faults.pop()
        lines = (ROOT / fault.file).read_text().splitlines()
        lines[fault.line] = fault.text
        (COPY / fault.file).write_text("\n".join(lines) + "\n")
        if noticed := outcome():
            outcomes.append(noticed)
            print(f"{noticed:6} {fault.file}:{fault.line + 1}: {fault.text.strip()}", flush=True)
        shutil.copy(ROOT / fault.file, COPY / fault.file)
    print(f"{len(outcomes) - outcomes.count('MISSED')} of {len(outcomes)} faults were caught")
    return 1 if "MISSED" in outcomes else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
