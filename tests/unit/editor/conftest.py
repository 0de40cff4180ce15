import pytest

from tilelab.editor import document


@pytest.fixture(autouse=True)
def restart_kernel(monkeypatch, tmp_path):
    """Each test starts in a new kernel and directory. Call the fixture to restart again."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(document, "_latest_documents", {})
    return document._latest_documents.clear


@pytest.fixture
def select_cell(monkeypatch):
    """Simulate a notebook. Call the fixture with the key of the cell that is running."""
    monkeypatch.setattr(document, "is_notebook", lambda: True)

    def select(cell_key):
        monkeypatch.setattr("tilelab.hosts.jupyter.host.create_cell_key", lambda: cell_key)

    select("cell")
    return select
