"""Regenerates a notebook's stored outputs, with the same bytes every time."""

from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from traitlets.config import Config

from tilelab import TileLabError

from ..files.atomic_io import read_digest, write_if_unchanged
from ..workspace.editions import read_notebook, serialize_notebook_node

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh_file(path: Path) -> None:
    """Store a notebook's outputs in it, unless the file is saved by someone else meanwhile."""
    digest = read_digest(path)
    notebook = read_notebook(path)
    refresh_outputs(notebook, path)
    write_if_unchanged(path, serialize_notebook_node(notebook), digest)


def refresh_outputs(notebook: Any, path: Path) -> None:
    """Run a notebook beside `path`. Keep each widget's picture and text, but no state or id.

    The picture of a cell tagged "cover" becomes the attachment cover.png of the first cell. That
    of a cell tagged "timed" is dropped, since it differs from run to run.
    """
    _execute_notebook(notebook, path)
    notebook.metadata.update(METADATA)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", ())
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            data.pop(WIDGET_VIEW, None)
            if "timed" in tags:
                data.pop("image/png", None)
            if "cover" in tags and "image/png" in data:
                notebook.cells[0].attachments = {"cover.png": {"image/png": data["image/png"]}}


def _execute_notebook(notebook: Any, path: Path) -> None:
    started_sources: list[str] = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),  # or the kernel warns
        on_cell_execute=lambda cell, **_: started_sources.append(cell.source),
    )
    try:
        client.execute()
    except (CellExecutionError, DeadKernelError) as error:
        failure = "ends the kernel"
        if isinstance(error, CellExecutionError):
            failure = f"raises {error.ename}: {error.evalue}".rstrip(".: ")
        first_line = started_sources[-1].strip().splitlines()[0]
        raise TileLabError(
            f"{path}: the cell that starts with {first_line!r} {failure}. The file is unchanged."
        ) from error
