"""The many ways to list a sweep's values, as the columns that the core reads."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from tickproof._core import InputError, most_points

if TYPE_CHECKING:
    import pandas as pd

Points: TypeAlias = "pd.DataFrame | Mapping[str, Any] | Iterable[Mapping[str, Any]]"


def columns(paths: Mapping[str, Any]) -> dict[str, Any]:
    return {path: _column(path, values) for path, values in paths.items()}


def grid_columns(paths: Mapping[str, Any]) -> dict[str, Any]:
    """Refuses too many combinations of ranges before it writes any out."""
    ranges = [values[: most_points + 1] for values in paths.values() if isinstance(values, range)]
    if len(ranges) > 1 and math.prod(map(len, ranges)) > most_points:
        raise InputError(f"this grid has more than the limit of {most_points} points")
    return columns(paths)


def table_columns(points: Points) -> dict[str, Any]:
    import pandas as pd

    if isinstance(points, pd.DataFrame):
        if points.columns.has_duplicates:
            raise InputError(f"'{points.columns[points.columns.duplicated()][0]}' is varied twice")
        return columns({str(path): values for path, values in points.items()})
    if isinstance(points, Mapping):
        return columns(points)
    rows = list(points) if isinstance(points, Iterable) else []
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        raise InputError(
            "a table of points is a data frame, a dict of columns or a list of dicts; "
            "name an array's columns with pandas.DataFrame(array, columns=paths)"
        )
    for number, row in enumerate(rows):
        if odd := row.keys() ^ rows[0].keys():
            raise InputError(f"only one of points 0 and {number} has '{min(odd)}'")
    return columns({path: [row[path] for row in rows] for path in rows[0]})


def _column(path: str, values: Any) -> Any:
    import numpy as np

    if isinstance(values, range):
        if values[most_points:]:
            raise InputError(f"'{path}' has more values than the limit of {most_points} points")
        if not values or max(abs(values[0]), abs(values[-1]), abs(values.step)) < 2**62:
            return values.start + values.step * np.arange(len(values), dtype=np.int64)
    if hasattr(values, "__array__"):
        array = np.atleast_1d(np.asarray(values))
        for kinds, packed in (("iu", np.int64), ("f", np.float64)):
            if array.ndim == 1 and array.dtype.kind in kinds and np.can_cast(array.dtype, packed):
                return np.ascontiguousarray(array, dtype=packed)
        return array.tolist()
    is_one_value = isinstance(values, str | Mapping) or not isinstance(values, Iterable)
    return [values] if is_one_value else list(values)
