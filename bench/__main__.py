"""Times tickproof beside its peers, checks the answers, and prints one table."""

import argparse
import importlib
import pkgutil

from bench import harness, suites


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)}")
    parser.add_argument("--maps", nargs="+", default=harness.MAPS, help="Freedoom maps to use")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"unknown benchmark {', '.join(sorted(unknown))}")
    harness.MAPS[:] = arguments.maps

    print("| Work | tickproof | Beside | Its time | Ratio | Goal | |")
    print("|---|---|---|---|---|---|---|")
    for name in arguments.names or known:
        for row in importlib.import_module(f"bench.suites.{name}").rows():
            print(row.line(), flush=True)


if __name__ == "__main__":
    main()
