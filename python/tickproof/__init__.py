"""Run gameplay mechanics without the game, sweep them, and check them against goldens."""

from importlib import import_module
from typing import TYPE_CHECKING

from tickproof import _core, autoaim
from tickproof._audit import AuditResult, HuntResult, audit, hunt
from tickproof._check import CheckResult, bless, check
from tickproof._core import InputError
from tickproof._level import Level
from tickproof._mechanic import Mechanic, param
from tickproof._registry import main, register, unregister
from tickproof._report import Explanation, Report
from tickproof._run import Run, open, run
from tickproof._simulation import ActorState, Aim, RayHit, Simulation
from tickproof._sweep import open_sweep, rerun, sweep
from tickproof._world import Actor, World

if TYPE_CHECKING:
    from tickproof import plot as plot
else:

    def __getattr__(name: str) -> object:
        if name == "plot":  # On first use, since matplotlib is optional and slow to import.
            return import_module("tickproof.plot")
        raise AttributeError(f"module 'tickproof' has no attribute '{name}'")


__version__: str = _core.version

__all__ = [
    "Actor",
    "ActorState",
    "Aim",
    "AuditResult",
    "CheckResult",
    "Explanation",
    "HuntResult",
    "InputError",
    "Level",
    "Mechanic",
    "RayHit",
    "Report",
    "Run",
    "Simulation",
    "World",
    "audit",
    "autoaim",
    "bless",
    "check",
    "hunt",
    "main",
    "open",
    "open_sweep",
    "param",
    "register",
    "rerun",
    "run",
    "sweep",
    "unregister",
]
