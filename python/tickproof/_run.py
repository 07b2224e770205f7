from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tickproof import _core
from tickproof._arguments import PathLike
from tickproof._level import Level
from tickproof._report import Explanation, Report

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr

    from tickproof._trajectory import Columns


class Run:
    """One whole result in memory, from `run` or `open`."""

    def __init__(
        self,
        result: _core.Result,
        failures: list[str] | None = None,
        inputs: Sequence[str] = (),
        level: _core.Level | None = None,
        scenario: _core.Scenario | None = None,
    ) -> None:
        self._result = result
        self._scenario = scenario
        self._inputs = [os.path.abspath(path) for path in inputs]
        self.level = None if level is None else Level._of(level)
        """The level that it ran in. None if the run was opened from a file."""
        self.failures = failures
        """A line for each expectation that failed. None if the run was opened from a file."""

    @property
    def passed(self) -> bool | None:
        """Whether every expectation held. None if the run was opened from a file."""
        return None if self.failures is None else not self.failures

    @cached_property
    def attrs(self) -> dict[str, Any]:
        """The file's root attributes: the resolved scenario, overrides, seed, digests."""
        return self._result.attributes()

    @cached_property
    def trajectory(self) -> xr.Dataset:
        """Every actor's state, by `tick` and `actor`."""
        from tickproof._trajectory import trajectory

        return trajectory(self._columns("trajectory"), self.attrs)

    @cached_property
    def hits(self) -> pd.DataFrame:
        """The hit log."""
        return self.table("hits")

    @cached_property
    def events(self) -> pd.DataFrame:
        """Everything else that happened."""
        return self.table("events")

    @cached_property
    def bodies(self) -> pd.DataFrame:
        """Things that come and go, a row for each on each tick."""
        return self.table("bodies")

    @cached_property
    def terrain(self) -> xr.Dataset:
        """A pixel world's map, `initial` and `final`, by `y` and `x`. Solid is 1."""
        return self.dataset("terrain")

    @cached_property
    def edits(self) -> pd.DataFrame:
        """Each run of pixels, `x0` to `x1` inclusive in row `y`, that became `solid` or not."""
        return self.table("edits")

    def terrain_at(self, tick: int) -> xr.DataArray:
        """A pixel world's map as that tick left it."""
        last = int(self.trajectory["tick"][-1])
        if not 0 <= tick <= last:
            raise _core.InputError(f"there is no tick {tick}: this run has ticks 0 to {last}")
        terrain = self.terrain["initial"].copy().rename("solid").assign_coords(tick=tick)
        pixels = terrain.to_numpy()
        made = self.edits.loc[self.edits["tick"] <= tick, ["y", "x0", "x1", "solid"]]
        for y, x0, x1, solid in made.to_numpy():
            pixels[y, x0 : x1 + 1] = solid
        return terrain

    @property
    def groups(self) -> list[str]:
        """The names that `table` and `dataset` take."""
        return self._result.table_names()

    def table(self, name: str) -> pd.DataFrame:
        """Any group of the result whose columns are one-dimensional."""
        import pandas as pd

        return pd.DataFrame({key: column[1] for key, column in self._columns(name).items()})

    def dataset(self, name: str) -> xr.Dataset:
        """Any group of the result, with its axes and units. Numbers are read-only views."""
        import xarray as xr

        return xr.Dataset(self._columns(name), attrs=self.attrs)

    def save(self, path: PathLike, *, compress: bool = False) -> None:
        """Write the file that `tickproof run -o` writes. It appears whole or not at all."""
        self._result.save(os.fspath(path), compress, self._inputs, self._scenario)

    def explain(self, tick: int, about: str = "*") -> Explanation:
        """Each decision of that tick, with its reason and margin. `about` is a name or a glob."""
        if self._scenario is None:
            raise _core.InputError(
                "explain replays the scenario, which a run from tickproof.open or Simulation.now "
                "lacks; use tickproof.run, or Simulation.result"
            )
        return Explanation._of(*self._scenario.explain(tick, about))

    def report(self, against: Run | PathLike | None = None, tick: int | None = None) -> Report:
        """A page that replays the run, with `against` as a ghost. It opens at the failure."""
        inputs, title = self._inputs, "another run"
        if against is not None and not isinstance(against, Run):
            inputs, title = [*inputs, os.path.abspath(against)], os.fspath(against)
            against = open(against)
        ghost = None if against is None else against._result
        return Report(_core.report(self._result, self._scenario, ghost, title, tick), inputs)

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()

    def _columns(self, name: str) -> Columns:
        import numpy as np

        if name not in self.groups:
            raise _core.InputError(f"this result has no '{name}'; it has {', '.join(self.groups)}")
        texts = np.array(self._result.texts(), dtype=object)
        return {
            key: (axes, texts[values] if is_text else values, {"units": unit} if unit else {})
            for key, (values, unit, axes, is_text) in self._result.table(name).items()
        }

    def __repr__(self) -> str:
        table = self._result.table
        ticks, actors = (table("trajectory")[name][0] for name in ("tick", "actor"))
        events, hits = (len(table(name)["tick"][0]) for name in ("events", "hits"))
        verdict = {None: "", True: ", passed", False: ", FAILED"}[self.passed]
        return (
            f"<tickproof.Run: ticks {ticks[0]} to {ticks[-1]}, {len(actors)} actors, "
            f"{events} events, {hits} hits{verdict}>"
        )


def run(scenario: PathLike, set: Mapping[str, Any] | None = None) -> Run:
    """Run a scenario file. `set` overrides values by path: `{"player.autoaim.width": 14}`.

    A failed expectation raises nothing: see `Run.passed` and `Run.failures`.
    """
    return Run(*_core.run(os.fspath(scenario), dict(set or {})))


def open(path: PathLike) -> Run:
    """Read a result or a golden."""
    return Run(_core.open(os.fspath(path)))
