from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from tickproof import _core
from tickproof._arguments import PathLike, given

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Level:
    """Triangles that block sight and movement, loaded once and shared by every query.

    The keywords are those of a scenario's `[level]`, such as
    `Level(box=[{"min": [0, 0, 0], "max": [8, 64, 64]}])`. `Level()` is empty.
    """

    def __init__(self, **table: Any) -> None:
        self._core = _core.Level(table)

    @classmethod
    def load(
        cls, path: PathLike, *, up: str | None = None, scale: float | None = None, **table: Any
    ) -> Level:
        """Read an OBJ, glTF or GLB file.

        `up` is "y" or "z", and is required for OBJ, which does not say. Further keywords are those
        of `[level]`, such as `engine`, `include` and `exclude`.
        """
        return cls(**given(mesh=os.fspath(path), up=up, scale=scale, **table))

    @classmethod
    def _of(cls, core: _core.Level) -> Level:
        level = cls.__new__(cls)
        level._core = core
        return level

    @property
    def triangles(self) -> NDArray[np.float64]:
        """The corners, Z up, as a read-only array of [triangle, corner, axis]."""
        return self._core.triangles()

    def __repr__(self) -> str:
        return f"<tickproof.Level of {len(self.triangles):,} triangles>"
