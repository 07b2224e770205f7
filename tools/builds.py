"""Other builds of the command, under build/matrix, for the matrix and the fuzzer."""

import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "matrix"
ARM_ROOT = WORK / "arm64-root"
EMBREE_4 = WORK / "embree4-root"
CLANG = ["-DCMAKE_C_COMPILER=clang-16", "-DCMAKE_CXX_COMPILER=clang++-16"]


def quietly(*command: object, **environment: str) -> None:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")


def unpack_arm_libraries() -> None:
    """Debian's arm64 libraries, unpacked beside the build so that the system stays as it is."""
    wanted = re.findall(r"^(lib\S+|nlohmann\S+)$", (ROOT / "packages.txt").read_text(), re.M)
    wanted = [name for name in wanted if name.endswith("-dev") and "clang" not in name]
    stamp = ARM_ROOT / "packages.txt"
    if stamp.exists() and stamp.read_text().split() == wanted:
        return
    state = WORK / "arm64-apt"
    for folder in ("lists/partial", "archives/partial"):
        (state / folder).mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures::": "arm64",
        "APT::Sandbox::User": "root",
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    quietly(*apt, "update")
    quietly(
        *apt, "install", "--download-only", "-y", "--no-install-recommends", "libc6-dev", *wanted
    )
    for package in sorted(state.glob("archives/*.deb")):
        quietly("dpkg-deb", "--extract", package, ARM_ROOT)
    for link in ARM_ROOT.rglob("*"):
        if link.is_symlink() and (target := link.readlink()).is_absolute():
            link.unlink()
            link.symlink_to(os.path.relpath(ARM_ROOT / target.relative_to("/"), link.parent))
    stamp.write_text("\n".join(wanted))


def arm64() -> list[str]:
    unpack_arm_libraries()
    libraries = ARM_ROOT / "usr/lib/aarch64-linux-gnu"
    os.environ["PKG_CONFIG_SYSROOT_DIR"] = str(ARM_ROOT)
    os.environ["PKG_CONFIG_LIBDIR"] = f"{libraries}/pkgconfig:{ARM_ROOT}/usr/share/pkgconfig"
    return [
        "-DCMAKE_SYSTEM_NAME=Linux",
        "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
        "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
        "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++",
        f"-DCMAKE_SYSROOT={ARM_ROOT}",
        "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER",
        "-DHDF5_NO_FIND_PACKAGE_CONFIG_FILE=ON",
        "-DHDF5_C_COMPILER_EXECUTABLE=",
        f"-DCMAKE_INCLUDE_PATH={ARM_ROOT}/usr/include/hdf5/serial",
        f"-DCMAKE_LIBRARY_PATH={libraries}/hdf5/serial",
        f"-DCMAKE_EXE_LINKER_FLAGS=-Wl,-rpath-link,{libraries}:{ARM_ROOT}/lib/aarch64-linux-gnu",
    ]


def embree_4() -> list[str]:
    if not EMBREE_4.exists():
        quietly("micromamba", "create", "-y", "-p", EMBREE_4, "-c", "conda-forge", "embree>=4,<5")
    return [
        f"-Dembree_DIR={next(EMBREE_4.glob('lib/cmake/embree-*'))}",
        "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined",  # It brings a newer libstdc++.
    ]


def sanitized() -> list[str]:
    flags = "-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link"
    return [
        *CLANG,
        "-DCMAKE_BUILD_TYPE=None",
        f"-DCMAKE_CXX_FLAGS={flags} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
        "-DTICKPROOF_FUZZER=ON",
        "-DTICKPROOF_TESTS=ON",
    ]


def thread_sanitized() -> list[str]:
    flags = "-O1 -gline-tables-only -fsanitize=thread"
    return [*CLANG, "-DCMAKE_BUILD_TYPE=None", f"-DCMAKE_CXX_FLAGS={flags}"]


OPTIONS: dict[str, Callable[[], list[str]]] = {
    "clang": lambda: CLANG,
    "debug": lambda: ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0 -g1"],
    "embree4": embree_4,
    "arm64": arm64,
    "sanitizers": sanitized,
    "threads": thread_sanitized,
}


def build(name: str, target: str = "tickproof") -> Path:
    """Returns the program."""
    folder = WORK / name
    environment = dict(os.environ)
    try:
        quietly("cmake", "-S", ROOT, "-B", folder, "-GNinja", *OPTIONS[name]())
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count())
        quietly("cmake", "--build", folder, "--target", target, "--parallel", jobs)
    finally:
        os.environ.clear()
        os.environ.update(environment)
    return folder / target
