from __future__ import annotations

import os
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from tickproof import _core
from tickproof._arguments import PathLike
from tickproof._level import Level
from tickproof._run import Run

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Vector = tuple[float, float, float]


class ActorState(NamedTuple):
    """One actor on one tick."""

    name: str
    team: str
    position: Vector
    velocity: Vector
    size: Vector
    yaw: float
    pitch: float
    health: float
    grounded: bool


class RayHit(NamedTuple):
    """The first thing that a ray touches."""

    kind: str
    """Either "level", "solid" or "actor"."""
    name: str
    place: Vector
    distance: float


class Aim(NamedTuple):
    """What an actor's auto-aim would lock on. The first three are None for no lock."""

    target: str | None
    point: str | None
    place: Vector | None
    reasons: dict[str, str]
    """Each other actor's fate, such as "locked", "hidden" or "outside_width"."""


class Simulation:
    """A scenario that you step yourself, from tick 0. Its own inputs play as they do in `run`."""

    def __init__(self, scenario: PathLike, set: Mapping[str, Any] | None = None) -> None:
        self._core = _core.Simulation(os.fspath(scenario), dict(set or {}))
        self._lock = threading.RLock()  # Stepping lets go of the GIL.
        self.tick_rate = self._core.tick_rate()
        self.last_tick = self._core.last_tick()
        """Where the scenario's `duration` ends. Stepping may go past it."""
        self.actors = tuple(self._core.names())
        """Their names, in order of declaration."""

    @property
    def tick(self) -> int:
        """The number of steps made."""
        with self._lock:
            return self._core.tick()

    @property
    def time(self) -> float:
        """The same in seconds."""
        return self.tick / self.tick_rate

    @property
    def level(self) -> Level:
        return Level._of(self._core.level())

    def step(self, n: int = 1) -> Simulation:
        """Make `n` ticks. Returns this simulation."""
        with self._lock:
            self._core.step(n)
        return self

    def step_until(self, event: str, *, most: int | None = None, **where: str | int) -> bool:
        """Step until an event, and say whether it came within `most` ticks (default: to the end).

        `subject`, `other`, `detail` and `nth` narrow it, as in an input's `after`.
        """
        with self._lock:
            most = max(0, self.last_tick - self.tick) if most is None else most
            return self._core.step_until({"event": event, **where}, most)

    def finish(self) -> Run:
        """Step to the end of the scenario, and give the `result`."""
        with self._lock:
            return self.step(max(0, self.last_tick - self.tick)).result()

    def give(self, actor: str, **input: Any) -> Simulation:
        """Add an `[[input]]` whose times count from now: `give("player", press="jump")`.

        It first acts on the next tick. `move` and `turn` are held until replaced, or for `until`
        seconds. Returns this simulation.
        """
        with self._lock:
            self._core.give({"actor": actor, **input})
        return self

    def fork(self) -> Simulation:
        """An independent simulation in the same state, with the same past."""
        twin = Simulation.__new__(Simulation)
        with self._lock:
            vars(twin).update(vars(self), _core=self._core.fork(), _lock=threading.RLock())
        return twin

    __copy__ = fork

    def __deepcopy__(self, memo: object) -> Simulation:
        return self.fork()

    def actor(self, name: str) -> ActorState:
        """An actor's state now. `simulation[name]` is the same."""
        with self._lock:
            return ActorState(*self._core.state(name))

    __getitem__ = actor

    @property
    def now(self) -> Run:
        """The rows of the last tick alone: its `events`, `hits`, `bodies` and `trajectory`."""
        with self._lock:
            return Run(self._core.latest(), level=self._core.level())

    def result(self) -> Run:
        """Every tick so far, judged as if the scenario ended now."""
        with self._lock:
            return Run(*self._core.record())

    def ray(
        self, start: ArrayLike, end: ArrayLike, *, actors: bool = True, ignore: str | None = None
    ) -> RayHit | None:
        """The first thing on a segment: the level, a solid, or a living actor but `ignore`."""
        with self._lock:
            hit = self._core.ray(start, end, actors, ignore)
        return None if hit is None else RayHit(*hit)

    def aim(self, actor: str, *, look: ArrayLike | None = None) -> Aim:
        """Ask an actor's auto-aim without firing, as it faces now or at `look` = [yaw, pitch]."""
        with self._lock:
            target, point, place, reasons = self._core.aim(actor, look)
        return Aim(target, point, place, reasons) if target else Aim(None, None, None, reasons)

    def __repr__(self) -> str:
        try:
            where = f"tick {self.tick} of {self.last_tick}"
        except _core.InputError:
            where = "failed"
        return f"<tickproof.Simulation: {where}, {len(self.actors)} actors>"
