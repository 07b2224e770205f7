"""Telling versions of a user's code apart, so that a sweep's store can refuse to mix them."""

import functools
import hashlib
from types import CodeType, FunctionType, MethodType


def fingerprint(code: object) -> str:
    """Of a function or class: its own code and plain defaults, but not what it calls or reads."""
    return "python:" + hashlib.sha256(_spelled(code).encode()).hexdigest()[:16]


def _spelled(thing: object) -> str:
    """Leaves out line numbers and addresses, which change without changing what a function does."""
    if isinstance(thing, functools.partial):
        return _spelled((thing.func, thing.args, tuple(sorted(thing.keywords.items()))))
    if isinstance(thing, MethodType | staticmethod | classmethod):
        return _spelled(thing.__func__)
    if isinstance(thing, property):
        return _spelled(thing.fget)
    if isinstance(thing, type):
        members = [item for base in thing.__mro__[:-1] for item in vars(base).items()]
        return _spelled(
            tuple(item for item in members if item[0] == "__init__" or not item[0].startswith("__"))
        )
    if isinstance(thing, FunctionType):
        keywords = tuple(sorted((thing.__kwdefaults__ or {}).items()))
        return _spelled((thing.__code__, thing.__defaults__, keywords))
    if isinstance(thing, CodeType):
        return _spelled((thing.co_code, thing.co_consts, thing.co_names))
    if isinstance(thing, dict):
        return _spelled(tuple(thing.items()))
    if isinstance(thing, tuple | list | frozenset | set):
        parts = [_spelled(part) for part in thing]
        return repr(parts if isinstance(thing, tuple | list) else sorted(parts))
    if isinstance(thing, int | float | str | bytes | None):
        return repr(thing)
    call = vars(type(thing)).get("__call__")
    return _spelled(call) if isinstance(call, FunctionType) else type(thing).__qualname__
