"""Auto-aim over tables of shots, by the same rule that `[actor.autoaim]` follows.

`targets` has `name`, `x`, `y`, `z` (the centre), and optionally `size_x`, `size_y`, `size_z`,
`team` and `health`. `shots` has `x`, `y`, `z` (the eye), `yaw` and `pitch`, and optionally
`intended`, `shooter` and `team`. Where targets move, both have `frame`. Each is a data frame, a
dict of columns or the path of a CSV file.

Tables from an engine are converted by the keywords `engine`, `scale`, `radians`, `rename` and
`feet` (targets only). One that mostly lies outside the level is refused, unless `allow_outside`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from tickproof import _core
from tickproof._arguments import given, worker_count
from tickproof._tables import Table, as_sheet

if TYPE_CHECKING:
    import numpy as np
    import xarray as xr
    from numpy.typing import ArrayLike, NDArray

    from tickproof._level import Level

POINTS: tuple[str, ...] = tuple(_core.aim_points)
"""The names of the points that `Locks.point` numbers."""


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


def sweep(
    level: Level,
    targets: Table,
    shots: Table,
    *,
    width: ArrayLike | None = None,
    height: ArrayLike | None = None,
    range: ArrayLike | None = None,
    workers: int | None = None,
    **rule: Any,
) -> xr.Dataset:
    """Study every combination of `width`, `height` and `range`, each one value or many.

    Gives `lock_rate`, and with an `intended` column `hit_rate`, `unassisted_hit_rate`,
    `rescue_rate`, `harm_rate` and `steal_rate`. Each is a share of all shots, with its 95% Wilson
    interval in `<rate>_low` and `<rate>_high`.
    """
    import xarray as xr

    defaults = _core.aim_defaults()
    values = {"width": width, "height": height, "range": range}
    axes = {key: _axis(key, defaults[key] if one is None else one) for key, one in values.items()}
    tables = as_sheet(targets, "targets"), as_sheet(shots, "shots")
    lists = [axis.tolist() for axis in axes.values()]
    total, counts = _core.aim_study(level._core, *tables, rule, lists, worker_count(workers))

    shape = [len(axis) for axis in lists]
    rates = {}
    for name, count in counts.items():
        low, high = _core.wilson(count, total)
        for suffix, share in (("", count / total), ("_low", low), ("_high", high)):
            rates[name + suffix] = (list(axes), share.reshape(shape), {"units": "1"})
    units = {"width": "deg", "height": "deg", "range": "units"}
    coords = {key: (key, axis, {"units": units[key]}) for key, axis in axes.items()}
    return xr.Dataset(rates, coords, attrs={"shots": total, **_attributes(rule)})


def _attributes(keywords: dict[str, Any]) -> dict[str, Any]:
    """netCDF can store neither a flag nor a dict."""
    return {k: str(v) if isinstance(v, bool | dict) else v for k, v in keywords.items()}


def _axis(key: str, values: ArrayLike) -> NDArray[Any]:
    import numpy as np

    axis = np.atleast_1d(values)
    if axis.ndim != 1 or axis.dtype.kind not in "fiu":
        raise _core.InputError(f"'{key}' must be a number or a list of numbers")
    return axis
