import nbformat
from nbclient import NotebookClient

from tests.docs.pages import ROOT


def test_the_notebook_goes_from_a_new_memory_to_a_figure(desk, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(desk / "ipython"))
    notebook = nbformat.read(ROOT / "docs/examples/new-memory.ipynb", as_version=4)
    NotebookClient(notebook, timeout=None, startup_timeout=600).execute()
    (figure,) = notebook.cells[-1].outputs
    assert "OwnWords" in figure.data["text/html"]
    assert [path.read_bytes()[:4] for path in desk.glob("*.pdf")] == [b"%PDF"]
