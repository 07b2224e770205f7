"""Runs clang-tidy on the given C++ files, or on all of them.

Most of its time goes on library headers, so files that share their flags are read as one. Where two
of them clash over a private name, they are split and read again.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GROUP = 8
# What names one file, or only g++ understands, or does not change what the code means.
DROPPED = re.compile(
    r" (-include \S*cmake_pch\S*|-fpch-\S+|-Wno-(restrict|stringop\S*)|-O\d|-[oc] \S+)"
)
# Other builds compile these. The Jolt peer is left out, since only `./dev bench` installs Jolt.
ELSEWHERE = ["examples/**/*.cpp", "tests/fuzz/*.cpp", "bench/peers/*.cpp"]


def flags_by_file() -> dict[Path, str]:
    entries = json.loads((ROOT / "build/compile_commands.json").read_text())
    flags = {
        Path(entry["file"]): DROPPED.sub("", entry["command"]).split(maxsplit=1)[1]
        for entry in entries
        if not Path(entry["file"]).is_relative_to(ROOT / "build")
    }
    users = f"{flags[ROOT / 'cli/main.cpp']} -I{ROOT}/include"
    others = (file for pattern in ELSEWHERE for file in ROOT.glob(pattern))
    return flags | {
        file: f"{users} -DALONE_{i}" for i, file in enumerate(others) if "jolt" not in file.name
    }


def complaints(files: list[Path], flags: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=ROOT / "build") as together:
        together.writelines(f'#include "{file}"  // NOLINT\n' for file in files)
        together.flush()
        source = files[0] if len(files) == 1 else together.name
        tidy = Path(sys.executable).with_name("clang-tidy")
        command = [
            str(tidy),
            "--quiet",
            "--experimental-custom-checks",
            str(source),
            "--",
            *flags.split(),
        ]
        done = subprocess.run(
            [word.replace('\\"', '"') for word in command], capture_output=True, text=True
        )
    if len(files) > 1 and "clang-diagnostic-error" in done.stdout:
        return complaints(files[::2], flags) + complaints(files[1::2], flags)
    return "" if done.returncode == 0 else done.stdout or done.stderr


def main(wanted: list[str]) -> int:
    flags = flags_by_file()
    files = sorted([Path(name).resolve() for name in wanted] or flags)
    jobs = []
    for shared in sorted({flags[file] for file in files}):
        alike = [file for file in files if flags[file] == shared]
        count = -(-len(alike) // GROUP)
        # Neighbours clash most, so each group takes files from far apart.
        jobs += [(alike[first::count], shared) for first in range(count)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = "".join(pool.map(lambda job: complaints(*job), jobs))
    print(found or f"clang-tidy: {len(files)} files are clean")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
