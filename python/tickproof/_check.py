import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tickproof import _core
from tickproof._arguments import PathLike, scenario_paths, worker_count


@dataclass(frozen=True, repr=False)
class CheckResult:
    """What `tickproof check --json` or `bless --json` prints. True when everything passed."""

    passed: bool
    cases: list[dict[str, Any]]

    @property
    def failures(self) -> list[dict[str, Any]]:
        """The cases that did not pass, each with its `name` and `messages`."""
        return [case for case in self.cases if case["status"] != "passed"]

    @property
    def written(self) -> list[str]:
        """The goldens that `bless` wrote."""
        return [case["golden"] for case in self.cases if case["written"]]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{len(self.cases) - len(self.failures)} passed, {len(self.failures)} failed"]
        lines += [f"wrote {golden}" for golden in self.written]
        for case in self.failures:
            lines += [case["name"], *(f"  {message}" for message in case["messages"])]
        return "\n".join(lines)


def check(
    *paths: PathLike | Iterable[PathLike],
    golden: PathLike | None = None,
    workers: int | None = None,
) -> CheckResult:
    """Run scenario files or folders (default `scenarios`) against expectations and goldens."""
    return CheckResult(
        **_core.check(scenario_paths(paths), os.fspath(golden or ""), worker_count(workers))
    )


def bless(
    *paths: PathLike | Iterable[PathLike],
    golden: PathLike | None = None,
    workers: int | None = None,
) -> CheckResult:
    """Write the goldens that are missing or differ, of the scenarios whose expectations hold."""
    return CheckResult(
        **_core.bless(scenario_paths(paths), os.fspath(golden or ""), worker_count(workers))
    )
