"""The rules of docs/architecture.md that a compiler does not hold."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

# What each folder may include directly. It may also include whatever those may.
STANDS_ON = {
    "sim/base": [],
    "sim/geometry": ["sim/base"],
    "sim/world": ["sim/geometry"],
    "sim/physics": ["sim/world"],
    "sim/mechanics": ["sim/physics"],
    "sim/record": ["sim/world"],
    "sim/verify": ["sim/record"],
    "sim/scenario": ["sim/verify"],
    "sim/run": ["sim/scenario"],
    "sim/analysis": ["sim/run", "sim/mechanics"],  # Their rules, never their types.
    "sim/report": ["sim/analysis"],
    "cli": ["sim/report"],
    "python": ["sim/report"],
}
# A script with its own mechanics can stand in for the command, through the one header of cli/
# that is installed.
EXCEPTIONS = {("python/bindings/mechanic.cpp", "cli/app/app.hpp")}
ONLY_IN = {r"hdf5|H5": "sim/record", r"bt[A-Z]|Bullet|LinearMath": "sim/physics"}
TYPE = re.compile(r"\bdescribe<|^MechanicType \w+\(\) \{", re.MULTILINE)

FUNCTIONS = (
    r"(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)"
)
UNPORTABLE = re.compile(
    rf"std::{FUNCTIONS}[fl]?\b"
    rf"|(\b|__builtin_){FUNCTIONS}[fl]?\s*\("  # From C, or as a method of an Eigen array.
    r"|_distribution\b|generate_canonical|random_device|default_random_engine|\b[sd]?rand(48)?\s*\("
    r"|(std|ranges)::(shuffle|sample)\b|AngleAxis|Rotation2D|hypotNorm|[.]slerp"
)
TEXT_OR_COMMENT = re.compile(
    r"""R"(\w*)\(.*?\)\1"|"(\\.|[^"\\\n])*"|'(\\.|[^'\\])'|//[^\n]*|/\*.*?\*/""", re.DOTALL
)


def sources(*folders):
    paths = sorted(path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp"))
    assert paths
    return {path.relative_to(ROOT).as_posix(): path.read_text() for path in paths}


def unportable_calls(text):
    return [found[0] for found in UNPORTABLE.finditer(TEXT_OR_COMMENT.sub(" ", text))]


def includes(text):
    return re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', text, re.MULTILINE)


def folder_of(path):
    return next((folder for folder in STANDS_ON if path.startswith(folder + "/")), None)


def reach(folder):
    return {folder}.union(*map(reach, STANDS_ON[folder]))


def wrong_way(files):
    for path, text in files.items():
        folder = folder_of(path)
        assert folder, f"{path} is in a new folder: add it to STANDS_ON and docs/architecture.md"
        for included in includes(text):
            home = next((at for name, at in ONLY_IN.items() if re.match(name, included)), None)
            allowed = {None, *reach(folder)}
            is_wrong = folder_of(included) not in allowed or home not in (None, folder)
            if (is_wrong or ".." in included) and (path, included) not in EXCEPTIONS:
                yield f"{path} includes {included}"


def mechanics_included(files):
    """A mechanic is a source file that defines a type. Only the registry includes its header."""
    mechanics = {p[:-4] for p, text in files.items() if p.endswith(".cpp") and TYPE.search(text)}
    assert mechanics
    for path, text in files.items():
        for included in includes(text):
            is_anothers = included[:-4] in mechanics - {path[:-4]}
            if is_anothers and path != "sim/mechanics/builtin.cpp":
                yield f"{path} includes {included}"


def types_defined_twice(files):
    """The linker would silently give both the same destructor, and only some builds would crash."""
    homes = {}
    for path, text in files.items():
        scope = []
        for line in TEXT_OR_COMMENT.sub("", text.replace("}  // namespace", "}end")).splitlines():
            if opened := re.fullmatch(r"namespace (\S*) ?\{\s*", line):
                scope.append(opened[1])
            elif line.startswith("}end"):
                scope.pop()
            elif defined := re.match(r"(struct|class|enum class|enum) (\w+)( final)? [:{]", line):
                name = "::".join([*scope, defined[2]])
                if "" not in scope and homes.setdefault(name, path) != path:
                    yield f"{name} is in {homes[name]} and {path}"


def test_no_two_types_share_a_name():
    assert list(types_defined_twice(sources("sim", "cli", "python"))) == []
    shared = (
        "namespace a {\nstruct T {};\nnamespace {\nclass U {};\n}  // namespace\n}  // namespace a"
    )
    assert list(types_defined_twice({"x": shared, "y": shared})) == ["a::T is in x and y"]


def test_the_simulation_calls_nothing_that_differs_between_machines():
    found = {path: unportable_calls(text) for path, text in sources("sim").items()}
    del found["sim/physics/platform.cpp"]  # It calls them to tell machines apart.
    assert {path: calls for path, calls in found.items() if calls} == {}


@pytest.mark.parametrize(
    "line",
    [
        "y = std::sin(x);",
        "y = powf (x, 2);",
        "apply(std::exp);",
        "v.array().log()",
        "std::normal_distribution<double> d;",
        "std::ranges::shuffle(v, g);",
        "c = '\"'; y = ::hypot(a, b); d = '\"';",
    ],
)
def test_such_calls_are_noticed(line):
    assert unportable_calls(line)
    assert not unportable_calls(f"std::sqrt(sin_cos(x).cos + portable_log(x));  // {line}")


def test_includes_point_one_way():
    assert list(wrong_way(sources("sim", "cli", "python"))) == []


def test_no_mechanic_includes_another():
    assert list(mechanics_included(sources("sim", "cli", "python"))) == []


def test_wrong_includes_are_noticed():
    files = {
        "sim/mechanics/a.cpp": '#include "sim/mechanics/a.hpp"\nreturn describe<A>({});',
        "sim/mechanics/b.cpp": '#include "sim/mechanics/a.hpp"\n#include "sim/record/stream.hpp"',
        "sim/run/c.cpp": "#include <hdf5.h>",
    }
    assert list(mechanics_included(files)) == ["sim/mechanics/b.cpp includes sim/mechanics/a.hpp"]
    assert list(wrong_way(files)) == [
        "sim/mechanics/b.cpp includes sim/record/stream.hpp",
        "sim/run/c.cpp includes hdf5.h",
    ]
