"""A run's trajectory as a dataset.

Building one takes xarray as long as dozens of short runs, and copying one a fifth of that. The
runs of a sweep mostly have the same ticks, actors and columns, so a blank one is kept and copied.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import xarray as xr
from numpy.typing import NDArray

Columns = dict[str, tuple[list[str], NDArray[Any], dict[str, str]]]

LABELS = "tick", "time", "actor"
MOST_LABELS_KEPT = 10_000


class Layout(NamedTuple):
    """All of a column but its values, unless they are labels."""

    name: str
    axes: tuple[str, ...]
    attrs: tuple[tuple[str, str], ...]
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    labels: tuple[Any, ...] | None


def trajectory(columns: Columns, attrs: dict[str, Any]) -> xr.Dataset:
    if sum(columns[name][1].size for name in LABELS) > MOST_LABELS_KEPT:
        return xr.Dataset(columns, attrs=attrs).set_coords("time")
    layouts = tuple(_layout(name, *column) for name, column in columns.items())
    numbers = {name: values for name, (_, values, _) in columns.items() if name not in LABELS}
    made = _blank(layouts).copy(data=numbers)
    made.attrs = attrs
    return made


def _layout(name: str, axes: list[str], values: NDArray[Any], attrs: dict[str, str]) -> Layout:
    labels = tuple(values.tolist()) if name in LABELS else None
    return Layout(name, tuple(axes), tuple(attrs.items()), values.shape, values.dtype, labels)


@lru_cache(maxsize=4)
def _blank(layouts: tuple[Layout, ...]) -> xr.Dataset:
    columns = {}
    for one in layouts:
        values = np.array(0 if one.labels is None else one.labels, one.dtype)
        # Read-only, since copies share the labels; and a blank takes no memory.
        columns[one.name] = one.axes, np.broadcast_to(values, one.shape), dict(one.attrs)
    return xr.Dataset(columns).set_coords("time")
