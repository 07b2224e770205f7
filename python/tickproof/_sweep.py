from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from tickproof import _core
from tickproof._arguments import PathLike, worker_count
from tickproof._fingerprint import fingerprint
from tickproof._mechanic import Mechanic
from tickproof._metrics import Measurer, MetricFunction
from tickproof._points import Points, grid_columns, table_columns
from tickproof._progress import progress_bar
from tickproof._registry import mechanic_fingerprints, register, registered
from tickproof._run import Run

if TYPE_CHECKING:
    import numpy as np
    import xarray as xr
    from distributed import Client
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Recipe:
    """All that another machine needs to build the same sweep, but for the files."""

    scenario: str
    overrides: dict[str, Any]
    table: dict[str, Any]
    grid: dict[str, Any]
    formulas: list[tuple[str, str]]
    functions: dict[str, MetricFunction]
    metric_code: list[tuple[str, str]]
    mechanic_code: dict[str, str]

    def build(self, files: dict[str, bytes]) -> _core.Sweep:
        lists = self.table, self.grid, self.formulas, self.metric_code, self.mechanic_code
        return _core.Sweep(self.scenario, self.overrides, *lists, files)


def sweep(
    scenario: PathLike,
    vary: Points | None = None,
    *,
    points: Points | None = None,
    set: Mapping[str, Any] | None = None,
    metrics: Mapping[str, str | MetricFunction] | None = None,
    workers: int | None = None,
    store: PathLike | None = None,
    client: Client | None = None,
    progress: bool | None = None,
) -> xr.Dataset:
    """Run a scenario at many points, and keep a few numbers from each run.

    `vary` maps paths to their values, and every combination is run. `points` is a table with a
    column for each path and a row for each point; a data frame or a list of dicts in place of
    `vary` is one too. With both, each row is run with each combination. `set` overrides paths at
    every point.

    The result has `passed`, `hits`, `damage`, `deaths`, `refusals` and `events`, and each of
    `metrics`: a formula such as "max(player.z)", worked out in C++, or a function of a `Run`.
    `failure` is a point's first failed expectation, and `error` says why it could not be run or
    measured. `rerun` gives any point's whole run.

    Finished points are kept in `store`, however the sweep ends, and the same call resumes. `client`
    runs them on a Dask cluster in place of `workers` threads. The result is the same either way.
    """
    if vary is not None and not isinstance(vary, Mapping):
        if points is not None:
            raise _core.InputError("there are two tables of points; a grid is a dict of paths")
        vary, points = None, vary
    formulas, functions = _sort_metrics(metrics or {})
    recipe = Recipe(
        scenario=os.fspath(scenario),
        overrides=dict(set or {}),
        table={} if points is None else table_columns(points),
        grid=grid_columns(vary or {}),
        formulas=formulas,
        functions=functions,
        metric_code=[
            (name, fingerprint(function, f"the metric '{name}'") if store else "")
            for name, function in functions.items()
        ],
        mechanic_code=mechanic_fingerprints() if store else {},
    )
    threads = worker_count(workers)
    built = recipe.build({})
    with closing(_core.SweepResults(built, os.fspath(store or ""))) as results:
        with progress_bar(progress, built.size(), built.size() - len(results.pending())) as show:
            if client is None:
                results.complete(built, threads, Measurer(functions), show)
            else:
                _complete_on(client, recipe, built, results, show)
        return _dataset(*results.release())


def open_sweep(path: PathLike) -> xr.Dataset:
    """Read a sweep's store. If the sweep was stopped, `done` says which points it holds."""
    return _dataset(*_core.open_sweep(os.fspath(path)))


def rerun(point: xr.Dataset, scenario: PathLike | None = None) -> Run:
    """Run one point of a sweep again in full: `rerun(grid.sel(seed=3))`.

    `scenario` says where the file is now, if it has moved. One that has changed is refused.
    """
    values = {str(path): one.item() for path, one in point.coords.items() if one.size == 1}
    identity = {key: text for key, text in point.attrs.items() if isinstance(text, str)}
    file = scenario or identity.get("scenario_file")
    if file is None:
        raise _core.InputError("rerun takes a sweep's whole dataset, with one point selected")
    return Run(*_core.rerun(os.fspath(file), identity, values))


def _sort_metrics(
    metrics: Mapping[str, str | MetricFunction],
) -> tuple[list[tuple[str, str]], dict[str, MetricFunction]]:
    formulas, functions = [], {}
    for name, metric in metrics.items():
        if isinstance(metric, str):
            formulas.append((name, metric))
        elif callable(metric):
            functions[name] = metric
        else:
            raise _core.InputError(f"metric '{name}' must be a formula or a function of a run")
    return formulas, functions


def _complete_on(
    client: Client,
    recipe: Recipe,
    built: _core.Sweep,
    results: _core.SweepResults,
    show: Callable[[int], None],
) -> None:
    from tickproof._cluster import spread

    pending = results.pending()
    done = built.size() - len(pending)

    def take(_: int, count: int, batch: bytes) -> None:
        nonlocal done
        results.add(batch)
        done += count
        show(done)

    mechanics = {name: cls for name, cls in registered().items() if built.uses(name)}
    prepare = partial(_on_worker, recipe, built.files(), mechanics, built.identity())
    try:
        spread(client, prepare, [pending], take)
    finally:
        results.save()


def _on_worker(
    recipe: Recipe, files: dict[str, bytes], mechanics: dict[str, type[Mechanic]], identity: str
) -> Callable[[NDArray[np.uint32]], bytes]:
    for name, cls in mechanics.items():
        register(name)(cls)
    built = recipe.build(files)
    if built.identity() != identity:
        raise _core.InputError(
            f"a worker reads this sweep differently: it has tickproof {_core.version}, and needs "
            "the client's version; or a file changed as the sweep began"
        )
    measurer = Measurer(recipe.functions)
    return lambda points: built.run(points, 1, measurer)


def _dataset(attrs: dict[str, Any], texts: list[str], arrays: list[_core._Array]) -> xr.Dataset:
    import numpy as np
    import xarray as xr

    sizes = {name: len(values) for name, _, values, *_ in arrays}
    words = np.array(texts, dtype=object)
    variables: dict[str, Any] = {}
    coords: dict[str, Any] = {}
    for name, dims, values, unit, is_text, is_coordinate in arrays:
        if is_text:
            values = words[values]
        elif values.dtype == np.uint8:
            values = values.view(bool)
        shaped = values.reshape([sizes[dim] for dim in dims])
        (coords if is_coordinate else variables)[name] = (
            dims,
            shaped,
            {"units": unit} if unit else {},
        )
    # Only a store has fingerprints of code, and the result must be the same without one.
    attrs = {key: value for key, value in attrs.items() if key not in ("functions", "mechanics")}
    return xr.Dataset(variables, coords, attrs)
