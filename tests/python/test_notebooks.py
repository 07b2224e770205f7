"""The notebooks still run."""

import sys
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def test_each_notebook_runs_and_ends_in_a_figure_and_an_answer(monkeypatch, tmp_path):
    """Each asserts the claims of its answer. They share a kernel, which is slow to start."""
    assert len(NOTEBOOKS) == 3
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    books = [nbformat.read(path, as_version=4).cells for path in NOTEBOOKS]
    cells = [cell for book in books for cell in [nbformat.v4.new_code_cell("%reset -f"), *book]]
    together = nbformat.v4.new_notebook()
    together.cells = cells
    place = {"metadata": {"path": str(ROOT / "notebooks")}}
    nbclient.NotebookClient(together, kernel_name="python3", resources=place).execute()
    for *_, last_code, answer in books:
        assert any("image/png" in output.get("data", {}) for output in last_code.outputs)
        assert "assert " in last_code.source and answer.source.startswith("## Answer")
