"""Telling versions of a user's code apart, so that a sweep's store can refuse to mix them.

A pickle would not do: it names a function of another module without its code, and its bytes change
with line numbers and the order of sets.
"""

import copyreg
import dis
import hashlib
import io
import site
import sys
import sysconfig
import threading
import uuid
import warnings
import weakref
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from types import CellType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from tickproof._run import Run

PLAIN = {bool, int, float, complex, str, type(None), type(...), type(NotImplemented)}
LOCKS = type(threading.Lock()), type(threading.RLock())
WRAPPERS: Any = staticmethod, classmethod, type(cache(len))
INSTALLED = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]


def fingerprint(code: object, what: str) -> str:
    """Of a function or class, with all that it calls and reads. `what` names it in a warning."""
    # The code's own package is followed even if it is installed.
    own_package = str(getattr(code, "__module__", "")).partition(".")[0]
    try:
        return "python:" + _Hasher(own_package).digest(code).hex()[:16]
    except Exception as error:  # An object's own way of pickling may raise anything.
        warnings.warn(
            f"this sweep cannot be resumed: {what} uses something in which a change could not be "
            f"noticed ({error})",
            stacklevel=2,
        )
        return f"unknown:{uuid.uuid4().hex}"


class _Hasher:
    """Follows references through the user's code and data, and stops at libraries."""

    def __init__(self, own_package: str) -> None:
        self._own_package = own_package
        # Each object is kept, so that no other takes its id.
        self._seen: dict[int, tuple[object, bytes]] = {}

    def digest(self, thing: object) -> bytes:
        if type(thing) in PLAIN:
            return hashlib.sha256(repr(thing).encode(errors="backslashreplace")).digest()
        if id(thing) not in self._seen:
            self._seen[id(thing)] = thing, b"cycle %d" % len(self._seen)
            total = hashlib.sha256(type(thing).__name__.encode())
            if isinstance(thing, bytes | bytearray):
                total.update(thing)
            elif isinstance(thing, set | frozenset):
                total.update(b"".join(sorted(map(self.digest, thing))))
            else:
                for part in self._parts(thing):
                    total.update(self.digest(part))
            self._seen[id(thing)] = thing, total.digest()
        return self._seen[id(thing)][1]

    def _parts(self, thing: Any) -> Any:
        if type(thing) in (tuple, list):
            return thing
        if type(thing) in (dict, MappingProxyType):
            return list(thing.items())
        if isinstance(thing, CodeType):  # Without its file and lines, which change no result.
            handlers = getattr(thing, "co_exceptiontable", b"")
            return thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames, handlers
        if isinstance(thing, FunctionType):
            return self._function_parts(thing)
        if isinstance(thing, type):
            if self._is_library(thing.__module__):
                return thing.__qualname__, sys.modules[thing.__module__]
            return thing.__bases__, _members(thing)
        if isinstance(thing, ModuleType):
            return _release(thing) if self._is_library(thing.__name__) else [_members(thing)]
        return _object_parts(thing)

    def _function_parts(self, function: FunctionType) -> list[object]:
        # A library's decorator keeps the user's function in its closure.
        parts: list[object] = [function.__closure__, vars(function)]
        module = function.__globals__.get("__name__", "")
        if self._is_library(module):
            return [*parts, function.__qualname__, sys.modules[module]]
        parts += function.__code__, function.__defaults__, function.__kwdefaults__
        return [*parts, *_outside_names(function.__code__, function.__globals__)]

    def _is_library(self, name: str) -> bool:
        package = name.partition(".")[0]
        if name not in sys.modules or name == "__main__":
            return False
        file = getattr(sys.modules[name], "__file__", None)
        is_standard = package in sys.stdlib_module_names
        if file is None:
            return is_standard
        if package == "tickproof" or not file.endswith(".py"):
            return True
        is_installed = any(Path(file).is_relative_to(folder) for folder in INSTALLED)
        return is_installed and (is_standard or package != self._own_package)


def _release(library: ModuleType) -> tuple[str, object]:
    package = library.__name__.partition(".")[0]
    if package in sys.stdlib_module_names:
        return library.__name__, tuple(sys.version_info[:2])
    version = getattr(sys.modules.get(package), "__version__", None)
    return library.__name__, version or Path(library.__file__ or "").read_bytes()


def _members(owner: type | ModuleType) -> dict[str, object]:
    """Without what Python itself keeps there."""
    return {
        name: member
        for name, member in vars(owner).items()
        if isinstance(member, FunctionType) or not name.startswith(("__", "_abc_"))
    }


def _outside_names(code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
    """The globals that the code reads, and the modules that it imports."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for number, step in enumerate(steps):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            if step.argval in namespace:
                yield step.argval, namespace[step.argval]
            elif step.argval in ("globals", "eval", "exec"):
                raise TypeError(f"it calls {step.argval}")
        elif step.opname == "IMPORT_NAME":
            level, names = steps[number - 2].argval, steps[number - 1].argval
            try:
                yield __import__(step.argval, namespace, None, names, level)
            except ImportError:
                yield None
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _outside_names(inner, namespace)


def _object_parts(thing: Any) -> Any:
    """What pickling would keep, or the like for the usual things that cannot be pickled."""
    if isinstance(thing, CellType):
        return [] if thing == CellType() else [thing.cell_contents]
    if isinstance(thing, property):
        return thing.fget, thing.fset
    if isinstance(thing, cached_property):
        return [thing.func]
    if isinstance(thing, weakref.ref):
        return [thing()]
    if isinstance(thing, Run):
        return thing.attrs, thing.failures, [thing._columns(name) for name in thing.groups]
    xarray = sys.modules.get("xarray")
    if xarray and isinstance(thing, xarray.Dataset | xarray.DataArray):
        return [thing.to_dict(data="array")]  # Without the caches that reading it fills.
    if isinstance(thing, LOCKS) or (isinstance(thing, io.IOBase) and not thing.readable()):
        return []
    if isinstance(thing, WRAPPERS):
        return type(thing), thing.__wrapped__
    reduce = copyreg.dispatch_table.get(type(thing))
    recipe = reduce(thing) if reduce else thing.__reduce_ex__(4)
    if isinstance(recipe, str):
        return recipe, sys.modules.get(getattr(thing, "__module__", ""))
    return [list(part) if isinstance(part, Iterator) else part for part in recipe]
