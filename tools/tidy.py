"""Runs clang-tidy on the given source files, or on all that the build compiles."""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# clang can read neither g++'s precompiled headers nor some of its options.
GCC_ONLY = re.compile(r" (-include \S*cmake_pch\S*|-fpch-preprocess|-Wno-(restrict|stringop\S*))")


def main(wanted: list[str]) -> int:
    commands = json.loads((ROOT / "build/compile_commands.json").read_text())
    commands = [entry for entry in commands if "cmake_pch" not in entry["file"]]
    for entry in commands:
        entry["command"] = GCC_ONLY.sub("", entry["command"])
    files = wanted or [entry["file"] for entry in commands]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps(commands))

        def is_clean(file: str) -> bool:
            tidy = [str(Path(sys.executable).with_name("clang-tidy")), "--quiet", "-p", folder]
            done = subprocess.run([*tidy, file], capture_output=True, text=True)
            if done.returncode != 0:
                print(done.stdout or done.stderr, flush=True)
            return done.returncode == 0

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            clean = sum(pool.map(is_clean, files))
    print(f"clang-tidy: {clean} of {len(files)} files are clean")
    return 0 if clean == len(files) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
