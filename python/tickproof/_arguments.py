"""Arguments that many functions share."""

import operator
import os
from typing import Any

from tickproof._core import InputError

PathLike = str | os.PathLike[str]


def worker_count(workers: int | None) -> int:
    """The core's form of `workers`, in which 0 is every core."""
    if workers is None:
        return 0
    if operator.index(workers) < 1:
        raise InputError(f"workers must be at least 1, or None for every core, not {workers}")
    return operator.index(workers)


def given(**values: Any) -> dict[str, Any]:
    """The values that are not None, so that the core's defaults apply to the rest."""
    return {key: value for key, value in values.items() if value is not None}
