"""Checks every golden under each compiler, CPU and library that must not change a result.

Besides the committed goldens, each is given a crowd on a real level, blessed by the usual build.
"""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from bench.levels import level_folder

from tools import builds
from tools.builds import ROOT, WORK

USUAL = Path(sys.executable).with_name("tickproof")
CROWD = """
duration = 4
level = {{ mesh = '{folder}/level.obj', up = 'z' }}
input = [
  {{ actor = 'w*', move = [1, 0], turn = 30 }},
  {{ actor = 'w*', at = 1, press = 'jump', may_refuse = true }},
  {{ actor = 'w*', at = 1.5, press = 'fire', may_refuse = true }},
  {{ actor = 'w*', at = 3, press = 'fire', may_refuse = true }},
]
expect = [{{ hit = {{}} }}]
[[actor]]
table = '{folder}/targets.csv'
[[actor]]
table = '{folder}/walkers.csv'
walk.collide_with_actors = false
autoaim.width = 90
"""
ONE_EMBREE_THREAD = "TICKPROOF_EMBREE=threads=1"  # ThreadSanitizer cannot see its own.
FROM_PYTHON = "import sys, tickproof as tp; r = tp.check(sys.argv[1:]); print(r); sys.exit(not r)"


def crowd_suite(folder: Path) -> Path:
    scenarios = folder / "scenarios"
    scenarios.mkdir(parents=True, exist_ok=True)
    (scenarios / "crowd.toml").write_text(CROWD.format(folder=level_folder("MAP01")))
    builds.quietly(USUAL, "bless", scenarios)
    return scenarios


def german(folder: Path) -> list[object]:
    builds.quietly("localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8")
    # Python, unlike the command, adopts the locale when asked to.
    adopt = "import locale; locale.setlocale(locale.LC_ALL, ''); assert locale.str(.5) == '0,5'; "
    program = [sys.executable, "-c", adopt + FROM_PYTHON]
    return ["env", f"LOCPATH={folder}", "LC_ALL=de_DE.UTF-8", *program]


def usual_with(variable: str) -> Callable[[Path], list[object]]:
    return lambda _: ["env", variable, USUAL, "check"]


def built(name: str, *prefix: object) -> Callable[[Path], list[object]]:
    return lambda _: [*prefix, builds.build(name), "check"]


def embree_sets() -> list[str]:
    """Those that this CPU has."""
    flags = Path("/proc/cpuinfo").read_text().split()
    names = {"sse2": "sse2", "sse4.2": "sse4_2", "avx": "avx", "avx2": "avx2", "avx512": "avx512vl"}
    return [name for name, flag in names.items() if flag in flags]


# Each gives a command that checks the paths added to it.
QUICK: dict[str, Callable[[Path], list[object]]] = {
    "one worker": lambda _: [USUAL, "check", "-j", "1"],
    "glibc without FMA": usual_with("GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2"),
    **{f"Embree on {isa}": usual_with(f"TICKPROOF_EMBREE=max_isa={isa}") for isa in embree_sets()},
    "Python, German locale": german,
}
SLOW: dict[str, Callable[[Path], list[object]]] = {
    "clang": built("clang"),
    "debug": built("debug"),
    "embree4": built("embree4"),
    "arm64": built("arm64", "qemu-aarch64", "-L", builds.ARM_ROOT),
    "sanitizers": built("sanitizers"),
    "threads": built("threads", "env", ONE_EMBREE_THREAD),
}


def python_tests(name: str) -> list[object]:
    """Those that use the command, with that build of it."""
    # HDF5 leaks a little on each damaged file.
    variables = ["ASAN_OPTIONS=detect_leaks=0:exitcode=66", ONE_EMBREE_THREAD]
    pytest = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-n",
        "auto",
        "-m",
        "command and not unsanitized",
    ]
    return ["env", *variables, f"TICKPROOF_COMMAND={builds.build(name)}", *pytest]


# Each gives a whole command.
SUITES: dict[str, Callable[[], list[object]]] = {
    "sanitizers, C++ tests": lambda: [
        builds.build("sanitizers", "tickproof_tests"),
        "--no_color_output",
    ],
    "sanitizers, command tests": lambda: python_tests("sanitizers"),
    "threads, command tests": lambda: python_tests("threads"),
}


def finish(command: list[object]) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], cwd=ROOT, capture_output=True, text=True)


def check(command: list[object], crowd: Path) -> subprocess.CompletedProcess[str]:
    return finish([*command, "scenarios", crowd])


def main(wanted: list[str]) -> int:
    checks = QUICK | SLOW
    names = [*checks, *SUITES]
    if unknown := set(wanted) - set(names):
        raise SystemExit(f"unknown {'; '.join(unknown)}. The choices are {'; '.join(names)}")
    crowd = crowd_suite(WORK)
    failures = []
    print("| Under | Result |\n|---|---|")
    for name in wanted or names:
        done = check(checks[name](WORK), crowd) if name in checks else finish(SUITES[name]())
        tally = ((done.stdout + done.stderr).strip().splitlines() or ["crashed"])[-1].strip("* ")
        print(f"| {name} | {'FAILED: ' if done.returncode else ''}{tally} |", flush=True)
        if done.returncode != 0:
            failures.append(f"{name}:\n{done.stdout}{done.stderr}")
    print(*failures, sep="\n", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
