from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tickproof import _core
from tickproof._arguments import PathLike

if TYPE_CHECKING:
    import pandas as pd


class Explanation(str):
    """What `tickproof explain` prints, with the same as data in `decisions` and `happened`."""

    _data: dict[str, Any]

    @classmethod
    def _of(cls, text: str, data: dict[str, Any]) -> Explanation:
        made = cls(text)
        made._data = data
        return made

    @property
    def decisions(self) -> pd.DataFrame:
        """A row for each decision. Its `margin` is NaN where it has none."""
        import pandas as pd

        columns = ["mechanic", "subject", "other", "reason", "margin", "unit", "text"]
        return pd.DataFrame(self._data["decisions"], columns=columns).astype({"margin": float})

    @property
    def happened(self) -> list[str]:
        """A line for each of the tick's events and hits."""
        return list(self._data["happened"])

    def __repr__(self) -> str:
        return self.rstrip()


class Report:
    """A page that replays a run. A notebook shows it."""

    def __init__(self, page: str, inputs: Sequence[str]) -> None:
        self.html = page
        """The whole page."""
        self._inputs = list(inputs)

    def save(self, path: PathLike) -> None:
        """Write the page as one file, which needs no network."""
        _core.write_page(os.fspath(path), self.html, self._inputs)

    def _repr_html_(self) -> str:
        import html

        # A frame keeps the page's style, names and keys apart from the notebook's.
        return (
            '<iframe title="tickproof replay" sandbox="allow-scripts" '
            f'style="width: 100%; height: 680px; border: 0" srcdoc="{html.escape(self.html)}">'
            "</iframe>"
        )

    def __repr__(self) -> str:
        return f"<tickproof.Report: {len(self.html) / 1000:.0f} kB>"
