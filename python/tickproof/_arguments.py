"""Arguments that many functions share."""

import operator
import os
from collections.abc import Iterable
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


def scenario_paths(paths: Iterable[PathLike | Iterable[PathLike]]) -> list[str]:
    """From paths and lists of them. No argument means `scenarios`; an empty list means none."""
    groups = [[path] if isinstance(path, str | os.PathLike) else path for path in paths]
    return [os.fspath(path) for group in groups or [["scenarios"]] for path in group]


def given(**values: Any) -> dict[str, Any]:
    """The values that are not None, so that the core's defaults apply to the rest."""
    return {key: value for key, value in values.items() if value is not None}
