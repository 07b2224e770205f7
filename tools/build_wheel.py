"""Builds an sdist, and a wheel that carries its native libraries and the command, into dist/."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
SOURCES = ["wheel", "sdist", "git"]


def run(*command: object, cwd: Path = ROOT, **variables: str) -> str:
    words = [str(word) for word in command]
    print("+", *words, flush=True)
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        words, cwd=cwd, env=environment | variables, capture_output=True, text=True
    )
    if done.returncode != 0:
        raise SystemExit(done.stdout + done.stderr)
    return done.stdout


def cached(top: Path, build_folder: str) -> dict[str, str]:
    """With the flags and relative paths of ./dev build, so that ccache has most of the work."""
    return {
        "CXX": os.environ.get("CXX", "c++"),  # To ccache, the default g++ is another compiler.
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CXXFLAGS": "-fpch-preprocess",
        "CCACHE_BASEDIR": str(top),
        "SKBUILD_BUILD_DIR": build_folder,
    }


def build(scratch: Path) -> None:
    command = sys.executable, "-m", "build", "--no-isolation"
    run(*command, "--sdist", "--outdir", scratch / "made")
    run(*command, "--wheel", "--outdir", scratch, cwd=ROOT, **cached(ROOT, "build-wheel"))
    with_patchelf = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    repair = sys.executable, "-m", "auditwheel", "repair", *scratch.glob("*.whl")
    run(*repair, "--wheel-dir", scratch / "made", PATH=with_patchelf)
    DIST.mkdir(exist_ok=True)
    for file in sorted((scratch / "made").iterdir()):
        print(f"wrote {shutil.copy(file, DIST)} ({file.stat().st_size / 1e6:.1f} MB)")


def check_libraries_are_carried(environment: Path) -> None:
    """This machine has them all installed, so merely running would prove nothing."""
    everywhere = ("libc.", "libm.", "libdl.", "libpthread.", "libgcc_s.", "libstdc++.", "libz.")
    allowed = (*everywhere, "libresolv.", "librt.", "libexpat.", "libmvec.")
    programs = [*environment.rglob("tickproof/_core*.so"), *environment.rglob("*.scripts/tick*")]
    if len(programs) != 2:
        raise SystemExit(f"the wheel should hold the extension and the command, not {programs}")
    for program in programs:
        for name, _, place in (line.partition("=>") for line in run("ldd", program).splitlines()):
            if place and str(environment) not in place and not name.strip().startswith(allowed):
                raise SystemExit(f"{program.name} needs {name.strip()} from outside the wheel")


def check(source: str, scratch: Path) -> None:
    """Installs into a new environment outside the checkout, and uses it there."""
    folder = scratch / source
    for part in ("scenarios", "golden"):
        shutil.copytree(ROOT / part, folder / part)
    requirement = {
        "wheel": next((scratch / "made").glob("*.whl")),
        "sdist": next((scratch / "made").glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }[source]
    run(sys.executable, "-m", "venv", folder / "env")
    python, command = folder / "env/bin/python", folder / "env/bin/tickproof"
    install = python, "-m", "pip", "install", "--no-compile", requirement
    run(*install, cwd=folder, TMPDIR=str(scratch), **cached(scratch, "build"))
    if source == "wheel":
        check_libraries_are_carried(folder / "env")
    print(run(command, "check", cwd=folder).splitlines()[-1])
    print(run(python, shutil.copy(ROOT / "examples/cone_sweep.py", folder), cwd=folder))
    print(f"the {source} install works")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev wheel", description=__doc__)
    parser.add_argument(
        "--check",
        nargs="*",
        choices=SOURCES,
        help="install from these (default: each) and try it; git installs the last commit",
    )
    wanted = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        for source in [] if wanted is None else wanted or SOURCES:
            check(source, Path(scratch))


if __name__ == "__main__":
    main()
