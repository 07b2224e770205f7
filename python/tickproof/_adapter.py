"""Checking a mechanic written in Python, and calling it on the core's behalf."""

import copy
import inspect
import math
import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Any, get_args

from tickproof._core import InputError
from tickproof._mechanic import Declared, Kind, Mechanic, Scope, Symmetry
from tickproof._world import Actor, World

METHODS = [name for name, member in vars(Mechanic).items() if inspect.isfunction(member)]
RESERVED = {*vars(Mechanic), *Mechanic.__annotations__}
BUILT_IN_COLUMNS = {"tick", "time", "actor", *(name for name in vars(Actor) if name[0] != "_")}


@dataclass(frozen=True)
class Parameter(Declared):
    name: str

    @property
    def geometry(self) -> int:
        return get_args(Kind).index(self.kind)


class Adapter:
    """A checked class, in the form that the core reads and calls."""

    def __init__(self, key: str, cls: type[Mechanic]) -> None:
        if not (isinstance(cls, type) and issubclass(cls, Mechanic)):
            raise InputError(
                f"the mechanic '{key}' must be a class derived from tickproof.Mechanic"
            )
        self.key = key
        self.cls = cls
        self.world = World()
        self.doc = inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].replace("\n", " ")
        self.methods = {name for name in METHODS if getattr(cls, name) is not vars(Mechanic)[name]}
        members = {k: v for base in reversed(cls.__mro__) for k, v in vars(base).items()}
        self._check_declarations()
        self.scope = get_args(Scope).index(cls.scope)
        self.exempt = set(cls.exempt)
        self._columns = sorted(cls.columns)  # As the core lists them.
        self.parameters = [
            self._parameter(name, member)
            for name, member in members.items()
            if isinstance(member, Declared)
        ]
        self._initial_state = {
            name: member
            for name, member in members.items()
            if name not in RESERVED and _is_state(name, member)
        }

    def _require(self, holds: object, cause: str) -> None:
        if not holds:
            raise InputError(f"the mechanic '{self.key}' ({self.cls.__qualname__}): {cause}")

    def _require_among(self, what: str, given: Iterable[str], known: Sequence[str]) -> None:
        for one in given:
            self._require(one in known, f"{what} must be among {', '.join(known)}, not {one!r}")

    def _check_declarations(self) -> None:
        cls = self.cls
        for name in ("presses", "events", "columns"):
            docs = getattr(cls, name)
            self._require(
                isinstance(docs, Mapping) and all(isinstance(doc, str) for doc in docs.values()),
                f"`{name}` must be a dict from each name to a line of doc",
            )
            for word in docs:
                self._require(is_word(word), f"{word!r} in `{name}` must be a lower_case word")
        for name in ("needs", "controls", "exempt"):
            words = getattr(cls, name)
            self._require(isinstance(words, list | tuple), f"`{name}` must be a list of names")
        self._require(
            isinstance(cls.event_details, Mapping)
            and all(isinstance(words, list | tuple) for words in cls.event_details.values()),
            "`event_details` must be a dict from each event to a list of names",
        )
        self._require_among("`event_details`", cls.event_details, [*cls.events, "refused"])
        self._require_among("`scope`", [cls.scope], get_args(Scope))
        self._require_among("`controls`", cls.controls, ("move", "turn", "look"))
        self._require_among("`exempt`", cls.exempt, get_args(Symmetry))
        self._require(self.methods, f"it defines none of {', '.join(METHODS)}")
        self._require(
            bool(cls.presses) == ("press" in self.methods),
            "`presses` and a `press` method go together",
        )
        self._require(
            cls.scope == "actor" or not (cls.columns or cls.needs),
            "only an actor's mechanic has `columns` or `needs`",
        )
        for column in cls.columns:
            self._require(column not in BUILT_IN_COLUMNS, f"every actor already has '{column}'")

    def _parameter(self, name: str, declared: Declared) -> Parameter:
        default = declared.default
        self._require(name not in RESERVED, f"a parameter cannot be named '{name}'")
        self._require_among(f"the kind of '{name}'", [declared.kind], get_args(Kind))
        self._require(
            isinstance(default, bool | int | float | str | list)
            or (isinstance(default, tuple) and len(default) in (2, 3)),
            f"the default of '{name}' must be a bool, int, float, str, "
            "tuple of two or three numbers, or list of numbers",
        )
        self._require(
            not declared.choices
            or (isinstance(default, str) and isinstance(declared.choices, list | tuple)),
            f"`choices` is a list of the values of a str parameter, unlike that of '{name}'",
        )
        for choice in declared.choices:
            self._require(
                str(choice).lower() == choice, f"the choice {choice!r} must be lower case"
            )
        hints = [inspect.get_annotations(base).get(name) for base in self.cls.__mro__]
        if type(default) is int and (float in hints or "float" in hints):
            default = float(default)
        return Parameter(**{**vars(declared), "default": default}, name=name)

    def make(self, name: str, actor: int | None, values: dict[str, Any]) -> Mechanic:
        made = self.cls.__new__(self.cls)
        # A list or dict written in the class body would otherwise be shared by every run.
        vars(made).update(copy.deepcopy(self._initial_state))
        for parameter in self.parameters:
            value = values[parameter.name]
            is_vector = isinstance(parameter.default, tuple)
            setattr(made, parameter.name, tuple(value) if is_vector else value)
        made.name = name
        if actor is not None:
            made.actor = Actor(actor)
        self.cls.__init__(made)
        made.start(self.world)
        return made

    def fork(self, mechanic: Mechanic) -> Mechanic:
        return copy.deepcopy(mechanic)

    def press(self, mechanic: Mechanic, name: str, actor: int) -> str:
        return _reason(mechanic.press(self.world, name, Actor(actor)))

    def forbids(self, mechanic: Mechanic, name: str, actor: int) -> str:
        return _reason(mechanic.forbids(self.world, name, Actor(actor)))

    def broken_invariant(self, mechanic: Mechanic) -> str:
        return _reason(mechanic.broken_invariant(self.world))

    def columns(self, mechanic: Mechanic) -> list[float]:
        values = []
        for name in self._columns:
            value = float(getattr(mechanic, name))
            if not math.isfinite(value):
                raise ValueError(f"'{name}' is {value}")
            values.append(value)
        return values

    def describe(self, method: str, error: BaseException, trace: TracebackType | None) -> str:
        """An exception on one line, with the last place in the user's own code."""
        package = Path(__file__).parent
        frames = [f for f in traceback.extract_tb(trace) if Path(f.filename).parent != package]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        place = f" ({own[-1].filename}:{own[-1].lineno})" if own else ""
        what = traceback.format_exception_only(type(error), error)[-1].strip()
        if method == "fork":
            return f"the state of {self.key} cannot be deep-copied: {what}"
        text = f"{self.key}.{method} raised {what}{place}"
        return text.encode(errors="backslashreplace").decode()


def is_word(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(r"[a-z][a-z0-9_]*", text) is not None


def _is_state(name: str, member: object) -> bool:
    is_code = isinstance(member, Declared | type) or hasattr(member, "__get__")
    return not (is_code or inspect.ismodule(member) or name.startswith(("__", "_abc_")))


def _reason(returned: object) -> str:
    if returned is None or (isinstance(returned, str) and "\0" not in returned):
        return (returned or "").encode().decode()
    raise TypeError(f"it must return None or a reason as a str, not {returned!r}")
