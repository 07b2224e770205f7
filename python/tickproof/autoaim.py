"""Auto-aim over tables of shots, by the same rule that `[actor.autoaim]` follows.

`targets` has `name`, `x`, `y`, `z` (the centre), and optionally `size_x`, `size_y`, `size_z`,
`team` and `health`. `shots` has `x`, `y`, `z` (the eye), `yaw` and `pitch`, and optionally
`intended`, `shooter` and `team`. Where targets move, both have `frame`. Each is a data frame, a
dict of columns or the path of a CSV file.

Tables from an engine are converted by the keywords `engine`, `scale`, `radians`, `rename` and
`feet` (targets only). One that mostly lies outside the level is refused, unless `allow_outside`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from tickproof import _core
from tickproof._arguments import given, worker_count
from tickproof._progress import progress_bar
from tickproof._tables import Columns, Table, as_sheet, portable

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    import xarray as xr
    from distributed import Client
    from numpy.typing import ArrayLike, NDArray

    from tickproof._level import Level

    Counts = dict[str, NDArray[np.int64]]

POINTS: tuple[str, ...] = tuple(_core.aim_points)
"""The names of the points that `Locks.point` numbers."""


INFERRED = "inferred: the visible target nearest in angle"


class Locks(NamedTuple):
    """What each shot locked on."""

    target: NDArray[np.int64]
    """The row in `targets`, or -1 for no lock."""
    point: NDArray[np.int64]
    """A position in `POINTS`, or -1."""


def query(
    level: Level,
    targets: Table,
    shots: Table,
    *,
    width: float | None = None,
    height: float | None = None,
    range: float | None = None,
    workers: int | None = None,
    **rule: Any,
) -> Locks:
    """Find what each shot locks on, for one cone.

    `width` and `height` are full angles in degrees. These, `range` and further keywords (`inset`,
    `select`) default as in `[actor.autoaim]`.
    """
    rule |= given(width=width, height=height, range=range)
    tables = as_sheet(targets, "targets"), as_sheet(shots, "shots")
    return Locks(*_core.aim_query(level._core, *tables, rule, worker_count(workers)))


def shots(
    level: Level,
    targets: Table,
    *,
    n: int = 10_000,
    error: float | tuple[float, float] = 4,
    seed: int = 1,
    distance: tuple[float, float] = (96, 1024),
    eye: float = 41,
    visible: bool = True,
) -> pd.DataFrame:
    """Make up `n` shots with a known aim error, for a study with no recorded play.

    Each picks a target, stands on the floor within `distance` of it with the eye `eye` high, aims
    at its centre, and misses by normal errors with a standard deviation of `error` degrees, or of
    (yaw, pitch). With `visible`, only from places where one of the target's six points is in sight.
    """
    import numpy as np
    import pandas as pd

    errors = [error, error] if np.ndim(error) == 0 else error
    recipe = given(n=n, error=errors, seed=seed, distance=distance, eye=eye, visible=visible)
    columns, ranks, names = _core.aim_shots(level._core, as_sheet(targets, "targets"), recipe)
    made = pd.DataFrame(columns | {"intended": np.array(names, dtype=object)[ranks]})
    made.attrs = dict(recipe.items())
    return made


def sweep(
    level: Level,
    targets: Table,
    shots: Table,
    *,
    width: ArrayLike | None = None,
    height: ArrayLike | None = None,
    range: ArrayLike | None = None,
    by: str | None = None,
    infer_intended: bool = False,
    workers: int | None = None,
    client: Client | None = None,
    **rule: Any,
) -> xr.Dataset:
    """Study every combination of `width`, `height` and `range`, each one value or many.

    Gives `lock_rate`, and with an `intended` column `hit_rate`, `unassisted_hit_rate`,
    `rescue_rate`, `harm_rate` and `steal_rate`. Each is a share of all shots, with its 95% Wilson
    interval in `<rate>_low` and `<rate>_high`.

    `infer_intended` takes each shot to be meant for the visible target nearest in angle, in place
    of any such column, and says so in `attrs["intended"]`. `by` names a column of `shots`, and adds
    a dimension with the rates for each of its values. `client` runs the study on a Dask cluster.
    """
    import numpy as np
    import xarray as xr

    defaults = _core.aim_defaults()
    values = {"width": width, "height": height, "range": range}
    axes = {key: _axis(key, defaults[key] if one is None else one) for key, one in values.items()}
    if by in (*axes, "shots"):
        raise _core.InputError(f"a study already has '{by}'; rename that column to split by it")
    tables = as_sheet(targets, "targets"), as_sheet(shots, "shots")
    options = rule, [axis.tolist() for axis in axes.values()], by, infer_intended
    study = _core.ConeStudy(level._core, tables[0], tables[1], *options)
    groups = study.groups()
    if client is None:
        counts = [study.count(first, end, worker_count(workers)) for _, first, end in groups]
    else:
        arguments = level._core, *map(portable, tables), *options
        counts = _count_on(client, partial(_on_worker, _core.version, arguments), groups)

    totals = [end - first for _, first, end in groups]
    shape = [len(groups), *map(len, axes.values())]
    rates = {
        name: (["group", *axes], np.reshape(shares, shape), {"units": "1"})
        for name, shares in _shares(counts, totals).items()
    }
    units = {"width": "deg", "height": "deg", "range": "units"}
    coords = {key: (key, axis, {"units": units[key]}) for key, axis in axes.items()}
    result = xr.Dataset(rates, coords, attrs={"shots": sum(totals), **_attributes(rule)})
    if "hit_rate" in result:
        result.attrs["intended"] = INFERRED if infer_intended else "given"
    if by is None:
        return result.squeeze("group")
    labels = _labels([label for label, _, _ in groups], tables[1], by)
    result = result.assign_coords(group=labels, shots=("group", totals))
    return result.sortby("group").rename(group=by)


def _shares(counts: list[Counts], totals: list[int]) -> dict[str, list[NDArray[np.float64]]]:
    """Each rate and the ends of its interval, for each group."""
    shares: dict[str, list[NDArray[np.float64]]] = {}
    for group, total in zip(counts, totals, strict=True):
        for name, count in group.items():
            low, high = _core.wilson(count, total)
            for suffix, share in (("", count / total), ("_low", low), ("_high", high)):
                shares.setdefault(name + suffix, []).append(share)
    return shares


def _labels(texts: list[str], shots: Columns | str, by: str) -> list[Any]:
    """The core groups by text. Numbers go back to numbers, unless their column was text."""
    import pandas as pd

    if isinstance(shots, Columns) and shots.is_text(by):
        return texts
    if set(texts) <= {"True", "False"}:
        return [text == "True" for text in texts]
    numbers = pd.to_numeric(pd.Series(texts), errors="coerce")
    return numbers.tolist() if numbers.notna().all() and numbers.is_unique else texts


def _count_on(
    client: Client,
    prepare: Callable[[], Callable[[range], Counts]],
    groups: list[tuple[str, int, int]],
) -> list[Counts]:
    from tickproof._cluster import spread

    counts: list[Counts] = [{} for _ in groups]
    done = 0
    with progress_bar(None, groups[-1][2], unit="shot") as show:

        def take(group: int, length: int, more: Counts) -> None:
            nonlocal done
            counts[group] = {name: n + counts[group].get(name, 0) for name, n in more.items()}
            done += length
            show(done)

        spread(client, prepare, [range(first, end) for _, first, end in groups], take)
    return counts


def _on_worker(version: str, arguments: tuple[Any, ...]) -> Callable[[range], Counts]:
    if version != _core.version:
        raise _core.InputError(f"a worker has tickproof {_core.version}, and the client {version}")
    study = _core.ConeStudy(*arguments)
    return lambda turns: study.count(turns.start, turns.stop, 1)


def _attributes(keywords: dict[str, Any]) -> dict[str, Any]:
    """netCDF can store neither a flag nor a dict."""
    return {k: str(v) if isinstance(v, bool | dict) else v for k, v in keywords.items()}


def _axis(key: str, values: ArrayLike) -> NDArray[Any]:
    import numpy as np

    axis = np.atleast_1d(values)
    if axis.ndim != 1 or axis.dtype.kind not in "fiu":
        raise _core.InputError(f"'{key}' must be a number or a list of numbers")
    return axis
