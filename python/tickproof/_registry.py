"""The mechanics written in Python that scenarios can use, and the command line with them."""

import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from tickproof import _core
from tickproof._adapter import Adapter, is_word
from tickproof._arguments import PathLike
from tickproof._core import InputError
from tickproof._fingerprint import fingerprint
from tickproof._mechanic import Mechanic

M = TypeVar("M", bound=Mechanic)

_registered: dict[str, Adapter] = {}
_registering = threading.RLock()


def _install(adapters: dict[str, Adapter]) -> None:
    # In order of name, so that the order of imports cannot change a result.
    _core.set_mechanics([adapters[key] for key in sorted(adapters)])
    _registered.clear()
    _registered.update(adapters)


def register(name: str) -> Callable[[type[M]], type[M]]:
    """A class decorator, after which scenarios can use the mechanic by that name.

    It replaces a Python mechanic of the same name, so a notebook's cell can be run again.
    """
    if not is_word(name):
        raise InputError(
            f'a mechanic needs a lower_case name, as in register("dash"), not {name!r}'
        )

    def add(cls: type[M]) -> type[M]:
        with _registering:
            _install({**_registered, name: Adapter(name, cls)})
        return cls

    return add


def registered() -> dict[str, type[Mechanic]]:
    with _registering:
        return {name: adapter.cls for name, adapter in _registered.items()}


def mechanic_fingerprints() -> dict[str, str]:
    return {name: fingerprint(cls, f"the mechanic '{name}'") for name, cls in registered().items()}


def unregister(name: str) -> None:
    """Forget a mechanic that `register` added."""
    with _registering:
        if name not in _registered:
            raise InputError(f"no Python mechanic is named '{name}'")
        _install({key: adapter for key, adapter in _registered.items() if key != name})


def main(arguments: Sequence[PathLike] | None = None) -> int:
    """The whole `tickproof` command, with the registered mechanics. Returns its exit status."""
    if threading.current_thread() is not threading.main_thread():
        raise InputError("tickproof.main handles Ctrl-C, so call it on the main thread")
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    words = [str(word) for word in (sys.argv[1:] if arguments is None else arguments)]
    sys.stdout.flush()
    try:
        return _core.command_line(words, mechanic_fingerprints() if "sweep" in words else {})
    finally:
        for number, handler in handlers.items():
            if handler is not None:
                signal.signal(number, handler)
