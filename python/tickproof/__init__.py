"""Run gameplay mechanics without the game, sweep their parameters, and check them against goldens."""

from tickproof import _core, autoaim
from tickproof._check import CheckResult, check
from tickproof._core import InputError
from tickproof._level import Level
from tickproof._run import Run, open, run

__version__: str = _core.version

__all__ = [
    "CheckResult",
    "InputError",
    "Level",
    "Run",
    "autoaim",
    "check",
    "open",
    "run",
]
