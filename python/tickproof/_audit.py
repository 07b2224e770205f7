import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tickproof import _core
from tickproof._arguments import PathLike, given, scenario_paths, worker_count


@dataclass(frozen=True, repr=False)
class AuditResult:
    """What `tickproof audit --json` prints. True when there is no finding."""

    text: str
    passed: bool
    findings: list[dict[str, Any]]
    scenarios: list[dict[str, Any]]
    coverage: list[dict[str, Any]]
    unused_mechanics: list[str]

    @property
    def parameters(self) -> dict[str, dict[str, Any]]:
        """Each parameter's `value`, `caught_by` and `margins` by path, for a single scenario."""
        if len(self.scenarios) != 1:
            raise _core.InputError(
                "this audit has several scenarios: see `scenarios` or `coverage`"
            )
        return {one["path"]: one for one in self.scenarios[0]["parameters"]}

    @property
    def uncaught(self) -> list[str]:
        """The parameters that no golden or expectation would catch a change to."""
        return [one["parameter"] for one in self.coverage if one["caught_by"] == "nothing"]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True, repr=False)
class HuntResult:
    """What `tickproof hunt --json` prints. True when nothing was found."""

    text: str
    scenario: str
    passed: bool
    found: bool
    actors: list[str]
    expectations: int
    runs: int
    places: int
    kind: str | None = None
    failure: str | None = None
    tick: int | None = None
    inputs: list[dict[str, Any]] = field(default_factory=list)
    inputs_before_shrinking: int = 0
    toml: str | None = None
    output: str | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text.rstrip()


def audit(
    *paths: PathLike | Iterable[PathLike],
    set: Mapping[str, Any] | None = None,
    rates: Iterable[float] = (),
    nudges: bool = True,
    workers: int | None = None,
) -> AuditResult:
    """Look for dependence on tick rate, mirroring, position, order and forking.

    One scenario also gets margins, and a folder (default `scenarios`) its coverage.
    `rates` are tried as well as half and double the scenario's own.
    """
    names = scenario_paths(paths)
    report, text = _core.audit(names, dict(set or {}), list(rates), nudges, worker_count(workers))
    return AuditResult(text, **report)


def hunt(
    scenario: PathLike,
    output: PathLike | None = None,
    *,
    runs: int | None = None,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    workers: int | None = None,
) -> HuntResult:
    """Search random inputs for one that breaks an "always", a "never" or a built-in invariant.

    A find is shrunk, and written to `output` as a scenario that fails when it is run.
    """
    overrides = {**(set or {}), **given(**{"hunt.runs": runs, "seed": seed})}
    report, text = _core.hunt(
        os.fspath(scenario), overrides, os.fspath(output or ""), worker_count(workers)
    )
    return HuntResult(text, **report)
