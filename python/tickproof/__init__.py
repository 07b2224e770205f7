"""Run gameplay mechanics without the game, sweep their parameters, and check them against goldens."""

from tickproof import _core, autoaim
from tickproof._audit import AuditResult, HuntResult, audit, hunt
from tickproof._check import CheckResult, bless, check
from tickproof._core import InputError
from tickproof._level import Level
from tickproof._mechanic import Mechanic, param
from tickproof._registry import main, register, unregister
from tickproof._run import Run, open, run
from tickproof._world import Actor, World

__version__: str = _core.version

__all__ = [
    "Actor",
    "AuditResult",
    "CheckResult",
    "HuntResult",
    "InputError",
    "Level",
    "Mechanic",
    "Run",
    "World",
    "audit",
    "autoaim",
    "bless",
    "check",
    "hunt",
    "main",
    "open",
    "param",
    "register",
    "run",
    "unregister",
]
