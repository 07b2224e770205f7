"""Fuzzes the readers under AddressSanitizer and UBSan. usage: ./dev fuzz [SECONDS]"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator

import tickproof as tp
from tools import builds
from tools.builds import ROOT, WORK

# An input's first byte, as tests/fuzz/readers.cpp reads it.
KINDS = {".obj": b"o", ".gltf": b"g", ".glb": b"b", ".png": b"p", ".csv": b"ai"}
SOUND_FILES = {"cover.h5": b"r", "sweep.h5": b"w", "log.csv": b"l", "events.csv": b"e"}
FOLDER = WORK / "fuzz"


def write_sound_files() -> None:
    """One scenario's result, sweep and logs: seeds, and what fuzzed files are compared with."""
    scenario = shutil.copy(ROOT / "scenarios/autoaim/cover.toml", FOLDER)
    run = tp.run(scenario)
    run.save(FOLDER / "cover.h5")
    run.trajectory.to_dataframe().to_csv(FOLDER / "log.csv")
    run.events.to_csv(FOLDER / "events.csv", index=False)
    (FOLDER / "sweep.h5").unlink(missing_ok=True)
    tp.sweep(scenario, {"seed": [1, 2]}, store=FOLDER / "sweep.h5")


def seeds() -> Iterator[bytes]:
    goldens = sorted(ROOT.glob("golden/**/*.h5"))
    for name, letter in SOUND_FILES.items():
        yield letter + (FOLDER / name).read_bytes()
    for golden in goldens:
        yield b"s" + tp.open(golden).attrs["scenario"].encode()
    for path in sorted([*ROOT.glob("scenarios/**/*"), *ROOT.glob("examples/**/*")]):
        for kind in KINDS.get(path.suffix, b""):
            yield bytes([kind]) + path.read_bytes()


def main(seconds: str = "300") -> int:
    corpus = FOLDER / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    write_sound_files()
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    fuzzer = builds.build("sanitizers", "tickproof_fuzzer")
    # Leaks are ignored, since HDF5 leaks a little on each damaged file.
    limits = [
        f"-max_total_time={seconds}",
        "-timeout=30",
        "-detect_leaks=0",
        "-rss_limit_mb=4096",
        "-max_len=40000",
        "-close_fd_mask=3",  # The commands' own output.
    ]
    return subprocess.run(
        [fuzzer, *limits, "-verbosity=0", "-print_final_stats=1", corpus],
        cwd=FOLDER,
        env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"},
    ).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
