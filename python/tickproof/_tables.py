"""Users' tables, handed to the core a column at a time."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tickproof._core import InputError

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

Table: TypeAlias = "pd.DataFrame | Mapping[str, Any] | str | os.PathLike[str]"


class Columns:
    """A data frame as the core reads it."""

    def __init__(self, frame: pd.DataFrame, label: str) -> None:
        self._frame = frame
        self.label = label
        self.rows = len(frame)
        self._keys = frame.columns.tolist()
        self.names = [str(key) for key in self._keys]

    def _column(self, index: int) -> pd.Series[Any]:
        return self._frame[self._keys[index]]

    def is_text(self, name: str) -> bool:
        return name in self.names and self._column(self.names.index(name)).dtype.kind == "O"

    def numbers(self, index: int) -> NDArray[np.float64]:
        import numpy as np
        import pandas as pd

        column = self._column(index)
        values = column.values
        if isinstance(values, np.ndarray) and values.dtype.kind in "fiu":
            return values.astype(float, copy=False)  # Its gaps are NaN already.
        if column.dtype.kind in "fiu":
            return column.to_numpy(dtype=float, na_value=float("nan"))
        numbers = pd.to_numeric(column.astype(str), errors="coerce")
        wrong = (numbers.isna() & column.notna()).to_numpy()
        if wrong.any():
            row = int(wrong.argmax())
            raise InputError(
                f"{self.label}, row {row}: '{self.names[index]}' must be a finite number, "
                f"not '{column.iloc[row]}'"
            )
        return numbers.to_numpy(dtype=float, na_value=float("nan"))

    def texts(self, index: int) -> list[str]:
        column = self._column(index)
        if column.dtype.kind == "f":  # pandas reads whole numbers with gaps as floats.
            column = column.convert_dtypes()
        return list(map(str, column.to_numpy(dtype=object, na_value="").tolist()))


def portable(sheet: Columns | str) -> Columns | tuple[str, bytes]:
    """A sheet that another machine can read: a path comes with its file."""
    return (sheet, Path(sheet).read_bytes()) if isinstance(sheet, str) else sheet


def as_sheet(table: Table, label: str) -> Columns | str:
    """A path stays a path, so that the core's own CSV reader reads it."""
    if isinstance(table, str | os.PathLike):
        return os.fspath(table)
    import pandas as pd

    frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(dict(table))
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    return Columns(frame, label)
