"""What the benchmarks share: timing, the table's rows, and building the C++ peers."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "bench"
TICKPROOF = Path(sys.executable).with_name("tickproof")
MAPS = ["MAP01", "MAP12", "E4M7"]


@dataclass
class Row:
    """One measurement. With `at_least` the ratio is a speed-up; with `at_most` it is a cost."""

    work: str
    seconds: float
    beside: str = ""
    beside_seconds: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    def line(self) -> str:
        cells = [self.work, _duration(self.seconds), self.beside, "", "", "", ""]
        if self.beside_seconds is not None:
            speed_up = self.beside_seconds / self.seconds
            cells[3:5] = _duration(self.beside_seconds), f"{speed_up:.2f}x as fast"
            if self.at_least is not None:
                cells[5:] = f"{self.at_least:g}x", "met" if speed_up >= self.at_least else "MISSED"
            elif self.at_most is not None:
                cells[4:6] = f"{1 / speed_up:.2f}x the time", f"{self.at_most:g}x at most"
                cells[6] = "met" if 1 / speed_up <= self.at_most else "MISSED"
        return f"| {' | '.join(cells)} |"


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1e3:.3g} ms"


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least time of several runs, since noise only ever adds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def best_in_turns(*timers: Callable[[], float], turns: int = 5) -> list[float]:
    """The least of each timer's seconds. They take turns, so that a busy spell slows all alike."""
    rounds = [[timer() for timer in timers] for _ in range(turns)]
    return [min(times) for times in zip(*rounds, strict=True)]


def output_of(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(holds: bool, otherwise: str) -> None:
    """A wrong answer ends the benchmark, since its time would mean nothing."""
    if not holds:
        raise SystemExit(f"wrong answer: {otherwise}")


@cache
def peer(name: str) -> Path | None:
    """A program of bench/peers, built for this CPU. None if it needs Jolt and cannot get it."""
    jolt = WORK / "jolt"
    if "jolt" in name and not jolt.exists():
        if not shutil.which("micromamba"):
            print(
                f"{name} is skipped: micromamba, which installs Jolt, is missing", file=sys.stderr
            )
            return None
        print(f"Installing jolt-physics from conda-forge into {jolt}", file=sys.stderr)
        output_of("micromamba", "create", "-y", "-p", jolt, "-c", "conda-forge", "jolt-physics")
    folder = WORK / "peers"
    output_of("cmake", "-S", ROOT / "bench/peers", "-B", folder, "-GNinja", f"-DJolt_ROOT={jolt}")
    output_of("ninja", "-C", folder, name)
    return folder / name
