"""A sweep's metrics that are Python functions."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Mapping
from typing import SupportsFloat

from tickproof import _core
from tickproof._run import Run

MetricFunction = Callable[[Run], SupportsFloat]


class Measurer:
    """Applies the functions to one run at a time, so that they need not be thread-safe."""

    def __init__(self, functions: Mapping[str, MetricFunction]) -> None:
        self._functions = functions
        self._turn = threading.Lock()

    def __call__(self, whole: _core._Whole) -> tuple[list[float], str]:
        """Their values, NaN for one that raises, and what was raised."""
        run = Run(*whole)
        values, errors = [], []
        with self._turn:
            for name, function in self._functions.items():
                try:
                    values.append(_number(function(run)))
                except Exception as error:
                    values.append(math.nan)
                    errors.append(f"metric '{name}': {type(error).__name__}: {error}")
        return values, "; ".join(errors).encode(errors="replace").decode().replace("\0", "")


def _number(value: SupportsFloat) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"a metric must return a number, not {type(value).__name__}")
    return float(value)
