"""Run gameplay mechanics without the game, sweep them, and check them against goldens."""

from importlib import import_module
from typing import TYPE_CHECKING

from tickproof import _core
from tickproof._core import InputError

# Each part is imported on first use, so that a script pays only for those that it needs.
_PARTS = {
    "_audit": ["AuditResult", "HuntResult", "audit", "hunt"],
    "_check": ["CheckResult", "bless", "check"],
    "_level": ["Level"],
    "_mechanic": ["Mechanic", "param"],
    "_registry": ["main", "register", "unregister"],
    "_report": ["Explanation", "Report"],
    "_run": ["Run", "open", "run"],
    "_simulation": ["ActorState", "Aim", "RayHit", "Simulation"],
    "_sweep": ["open_sweep", "rerun", "sweep"],
    "_world": ["Actor", "World"],
}

if TYPE_CHECKING:
    from tickproof import autoaim
    from tickproof import plot as plot
    from tickproof._audit import AuditResult, HuntResult, audit, hunt
    from tickproof._check import CheckResult, bless, check
    from tickproof._level import Level
    from tickproof._mechanic import Mechanic, param
    from tickproof._registry import main, register, unregister
    from tickproof._report import Explanation, Report
    from tickproof._run import Run, open, run
    from tickproof._simulation import ActorState, Aim, RayHit, Simulation
    from tickproof._sweep import open_sweep, rerun, sweep
    from tickproof._world import Actor, World
else:

    def __getattr__(name: str) -> object:
        if name in ("autoaim", "plot"):
            return import_module(f"tickproof.{name}")
        for part, names in _PARTS.items():
            if name in names:
                globals()[name] = getattr(import_module(f"tickproof.{part}"), name)
                return globals()[name]
        raise AttributeError(f"module 'tickproof' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
