"""What a mechanic written in Python sees. These hold no state, but read the running world."""

from dataclasses import dataclass
from typing import NamedTuple, overload

from tickproof._core import Scene

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]


class Event(NamedTuple):
    kind: str
    subject: str
    other: str
    detail: str
    value: float
    place: Vec3


class Hit(NamedTuple):
    attacker: str
    victim: str
    weapon: str
    damage: float
    place: Vec3


class _Number:
    def __init__(self, position: int) -> None:
        self._position = position

    @overload
    def __get__(self, actor: None, owner: type) -> "_Number": ...
    @overload
    def __get__(self, actor: "Actor", owner: type) -> float: ...
    def __get__(self, actor: "Actor | None", owner: type) -> "float | _Number":
        return self if actor is None else Scene.number(actor._id, self._position)

    def __set__(self, actor: "Actor", value: float) -> None:
        Scene.set_number(actor._id, self._position, value)


@dataclass(slots=True, unsafe_hash=True)
class Actor:
    """One actor. Its numbers, `position` and `velocity` can be set. A mechanic may keep one."""

    _id: int

    x, y, z, vx, vy, vz, yaw, pitch, health = (_Number(position) for position in range(9))

    @property
    def position(self) -> Vec3:
        """The centre of its box."""
        return Scene.position(self._id)

    @position.setter
    def position(self, value: Vec3) -> None:
        self.x, self.y, self.z = value

    @property
    def velocity(self) -> Vec3:
        return Scene.velocity(self._id)

    @velocity.setter
    def velocity(self, value: Vec3) -> None:
        self.vx, self.vy, self.vz = value

    @property
    def name(self) -> str:
        return Scene.facts(self._id)[0]

    @property
    def team(self) -> str:
        return Scene.facts(self._id)[1]

    @property
    def size(self) -> Vec3:
        return Scene.facts(self._id)[2]

    @property
    def grounded(self) -> bool:
        return Scene.facts(self._id)[3]

    @property
    def stick(self) -> Vec2:
        """The `move` input held on this tick: forward and left."""
        return Scene.facts(self._id)[4]

    @property
    def alive(self) -> bool:
        return self.health > 0

    def steer(self, x: float, y: float) -> None:
        """Go this far over the ground on this tick, in place of the stick. Walls still stop it.

        Call it from `tick` or `press`; the actor's walking carries it out.
        """
        Scene.steer(self._id, x, y)


class World:
    """The world that is running the mechanic."""

    __slots__ = ()

    @property
    def tick(self) -> int:
        """The tick being made: 0 in `start`, then from 1."""
        return Scene.tick()

    @property
    def tick_rate(self) -> float:
        return Scene.tick_rate()

    @property
    def dt(self) -> float:
        return 1 / Scene.tick_rate()

    @property
    def time(self) -> float:
        return Scene.tick() / Scene.tick_rate()

    @property
    def gravity(self) -> float:
        return Scene.gravity()

    def ticks_in(self, seconds: float) -> int:
        """How many ticks a wait lasts."""
        return Scene.ticks_in(seconds)

    @property
    def actors(self) -> list[Actor]:
        """All of them, in order of name."""
        return [Actor(found) for found in Scene.actors()]

    def actor(self, name: str) -> Actor:
        return Actor(Scene.find(name))

    def actors_in(self, corner: Vec3, opposite: Vec3) -> list[Actor]:
        """The living actors whose boxes touch this box, in order of name."""
        return [Actor(found) for found in Scene.actors_in(corner, opposite)]

    def cast(self, start: Vec3, end: Vec3) -> Vec3 | None:
        """Where a segment first meets the 3D level or a solid fixture."""
        return Scene.cast(start, end)

    @property
    def events(self) -> list[Event]:
        """This tick's, so far."""
        return [Event(*event) for event in Scene.events()]

    @property
    def hits(self) -> list[Hit]:
        """Those that have landed on this tick. Read them in `react`."""
        return [Hit(*hit) for hit in Scene.hits()]

    def emit(
        self,
        kind: str,
        *,
        subject: str | None = None,
        other: str = "",
        detail: str = "",
        value: float = 0,
        place: Vec3 | None = None,
    ) -> None:
        """Log one of the class's `events`. By default it is about this mechanic's actor."""
        Scene.emit(kind, subject, other, detail, value, place)

    def strike(self, victim: Actor, damage: float, *, place: Vec3 | None = None) -> None:
        """Hit an actor. It lands after `detect`, so two who strike on one tick both land."""
        Scene.strike(victim._id, damage, place)

    def explain(
        self, reason: str, text: str = "", *, margin: float | None = None, unit: str = ""
    ) -> None:
        """Say why something did or did not happen, for the `explain` command."""
        Scene.explain(reason, text, margin, unit)

    def random(self) -> float:
        """In [0, 1), from this mechanic's own stream, which the seed and its name decide."""
        return Scene.random()

    def heading(self, yaw: float) -> Vec2:
        """The cosine and sine of degrees. Unlike `math`'s, the same bits on every machine."""
        return Scene.heading(yaw)

    def yaw_of(self, x: float, y: float) -> float:
        """The inverse of `heading`, in (-180, 180]."""
        return Scene.yaw_of(x, y)
