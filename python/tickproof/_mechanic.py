"""The class that a mechanic written in Python derives from, and its parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar, cast

from tickproof._world import Actor, World

T = TypeVar("T")

# Both are in the order of the core's enums.
Kind = Literal["plain", "point", "direction", "yaw", "handed_angle", "stick"]
Scope = Literal["actor", "placed", "world"]
Symmetry = Literal["mirroring", "moving", "tick_rate", "actor_order"]


@dataclass(frozen=True)
class Declared:
    default: Any
    unit: str
    doc: str
    least: float | None
    above: float | None
    most: float | None
    choices: Sequence[str]
    kind: Kind


def param(
    default: T,
    *,
    unit: str = "",
    doc: str = "",
    least: float | None = None,
    above: float | None = None,
    most: float | None = None,
    choices: Sequence[str] = (),
    kind: Kind = "plain",
) -> T:
    """Declare a parameter, which scenario files, overrides and sweeps can set.

    The default gives the type: bool, int, float, str, a tuple of two or three numbers, or a list
    of numbers. `kind` tells an audit how the value changes when the scene is mirrored or moved.
    """
    return cast(T, Declared(default, unit, doc, least, above, most, choices, kind))


class Mechanic:
    """One use of a mechanic: one actor's dash, one healing pad. Override only what you need.

    Each run makes its own objects, and a fork of a world deep-copies them, so keep all state in
    attributes of `self`.
    """

    scope: ClassVar[Scope] = "actor"
    """Where its table goes: `[actor.NAME]`, `[[NAME]]` or `[NAME]`."""
    needs: ClassVar[Sequence[str]] = ()
    """Mechanics that its actor must have too."""
    controls: ClassVar[Sequence[str]] = ()
    """Those of "move", "turn" and "look" that it reads."""
    presses: ClassVar[Mapping[str, str]] = {}
    """The presses that it carries out, each with a line of doc."""
    events: ClassVar[Mapping[str, str]] = {}
    """The events that it emits, each with a line of doc."""
    event_details: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Every `detail` of an event, or under "refused" every refusal. No other can be expected."""
    columns: ClassVar[Mapping[str, str]] = {}
    """Attributes to record in the trajectory on every tick, each with a line of doc."""
    exempt: ClassVar[Sequence[Symmetry]] = ()
    """Ways in which it is meant to be asymmetric, so that an audit does not report them."""

    name: str
    """The name of its actor, or of the placed thing."""
    actor: Actor
    """Its actor. A placed or world mechanic has none."""

    def start(self, world: World) -> None:
        """Set up tick 0."""

    def press(self, world: World, name: str, actor: Actor) -> str | None:
        """Carry out one of `presses`, or return why it is refused."""
        return None

    def tick(self, world: World) -> None:
        """Called on every tick, after the inputs and before anything moves."""

    def move(self, world: World) -> None:
        """Called after walking, for a mechanic that places an actor itself."""

    def detect(self, world: World) -> None:
        """Look, and `strike`. No hit lands until every mechanic has looked."""

    def react(self, world: World) -> None:
        """Respond to this tick's hits and events."""

    def forbids(self, world: World, name: str, actor: Actor) -> str | None:
        """Return a reason to veto "move", "turn", "look" or a press. It may only look."""
        return None

    def broken_invariant(self, world: World) -> str | None:
        """Return what is wrong, if something that must always hold does not. For `hunt`."""
        return None
