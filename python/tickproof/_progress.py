from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec


@contextmanager
def progress_bar(
    wanted: bool | None, total: int, done: int = 0, unit: str = "point"
) -> Iterator[Callable[[int], None]]:
    """Gives `show(done)`. With `wanted` None, a bar appears on a terminal or in a notebook."""
    in_notebook = "ipykernel" in sys.modules
    if not (in_notebook or (sys.stderr and sys.stderr.isatty()) if wanted is None else wanted):
        yield lambda done: None
        return
    import tqdm
    import tqdm.notebook

    kind = tqdm.notebook.tqdm if in_notebook and find_spec("ipywidgets") else tqdm.tqdm
    with kind(total=total, initial=done, unit=unit, delay=0 if wanted else 0.5) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)

        yield show
        show(total)
