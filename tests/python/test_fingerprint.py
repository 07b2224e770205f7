"""A store notices a change in anything that a metric or a mechanic in Python uses."""

import importlib
import os
import subprocess
import sys

import pytest

import tickproof as tp
from tickproof._fingerprint import fingerprint

pytestmark = pytest.mark.filterwarnings("error")

# Each makes `f`, whose result depends on N by another route.
PROGRAMS = {
    "global": "limit = N\nf = lambda: limit",
    "closure": "f = (lambda limit: lambda: limit)(N)",
    "default": "def f(*, limit=N): return limit",
    "helper": "def g(): return N\ndef f(): return [g() for _ in 'a']",
    "recursion": "def g(): return f() + N\ndef f(): return g()",
    "partial": "import functools\nf = functools.partial(max, N)",
    "method": "class A:\n def m(self): return self.n\na = A()\na.n = N\nf = a.m",
    "callable": "class A:\n def __call__(self): return N\nf = A()",
    "property": "class B:\n p = property(lambda self: N)\nclass f(B): pass",
    "static": "class f:\n @staticmethod\n def m(): return N",
    "dataclass": "from dataclasses import *\n@dataclass\nclass A: n: int\na = A(N)\nf = lambda: a",
    "enum": "import enum\nclass A(enum.Enum): a = N\nf = lambda: A.a",
    "cache": "import functools\n@functools.cache\ndef g(): return N\nf = lambda: g()",
    "decorator": "import contextlib\n@contextlib.contextmanager\ndef f(): yield N",
    "set": "names = {'a', 'b', 'c', N}\nf = lambda: names",
    "array": "import numpy as np\na = np.zeros(5000)\na[2500] = N\nf = lambda: np.sum(a)",
    "frame": "import pandas as pd\na = pd.DataFrame({'n': [N], 't': 'x'})\nf = lambda: a",
    "dataset": "import xarray as xr\na = xr.Dataset({'n': ('i', [N])}, {'i': [0]})\nf = lambda: a",
    "pattern": "import re\na = re.compile('N')\nf = lambda: a",
    "lock": "import threading\nlock = threading.Lock()\nf = lambda: (lock, N)",
    "run": "import tickproof as tp\na = tp.run('scenarios/cover.toml', {'seed': N})\nf = lambda: a",
    "module": "import settings\nf = lambda: settings.limit()",
    "imported": "from settings import limit\nf = lambda: limit()",
    "inner import": "def f():\n from settings import limit\n return limit()",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_what_the_code_uses_counts_and_nothing_else(name, cover, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def of(number, preamble=""):
        (tmp_path / "settings.py").write_text(f"{preamble and '#'}\ndef limit(): return {number}")
        importlib.invalidate_caches()
        names = {"__name__": "__main__"}
        exec(preamble + PROGRAMS[name].replace("N", str(number)), names)
        found = fingerprint(names["f"], "f")
        sys.modules.pop("settings", None)
        return found

    assert of(1) == of(1, preamble="unused = object()\n\n") != of(2)


def test_reading_a_baseline_does_not_change_it(cover):
    run = tp.run(cover)
    before, hits = run.trajectory, run.hits

    def metric():
        return (before.x - run.trajectory.y).sel(actor="imp").max(), hits.query("z > 0"), run.events

    first = fingerprint(metric, "")
    metric()
    assert fingerprint(metric, "") == first


def test_it_is_the_same_in_every_process():
    program = """
import tickproof as tp
from tickproof._fingerprint import fingerprint
class Mine(tp.Mechanic):
    rate = tp.param(1.0)
    def tick(self, world): return self.name in {"a", "b", "c", "d"}
print(fingerprint(Mine, ""))"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and first.startswith(b"python:")


def test_a_store_is_refused_after_a_variable_changes(cover, tmp_path):
    def sweep(factor):
        metrics = {"m": lambda run: factor * len(run.hits)}
        return tp.sweep(cover, {"seed": [1]}, metrics=metrics, store=tmp_path / "s.h5").m.item()

    assert sweep(2) == sweep(2) == 2
    with pytest.raises(tp.InputError, match="something that it uses"):
        sweep(3)


def test_state_that_cannot_be_read_is_never_taken_for_the_same(cover, tmp_path):
    numbers = (n for n in range(9))
    arguments = {"vary": {"seed": [1]}, "metrics": {"m": lambda run: next(numbers)}}
    assert tp.sweep(cover, **arguments).m == 0
    with pytest.warns(UserWarning, match="cannot be resumed: the metric 'm'"):
        assert tp.sweep(cover, **arguments, store=tmp_path / "s.h5").m == 1
        with pytest.raises(tp.InputError, match="another sweep"):
            tp.sweep(cover, **arguments, store=tmp_path / "s.h5")
