"""The notebook's buttons that download and restore a learner's work."""

from pathlib import Path

from ..files.atomic_io import PathLike
from .archive import ARCHIVE_NAME, create_archive, restore_archive
from .editions import require_course_directory
from .update import RELOAD_ADVICE


def show_backup(directory: PathLike = ".") -> object:
    """Return buttons that download the course's saved files as one zip, and restore such a zip.

    `directory` is anywhere inside the course. Restoring never discards work.
    """
    from ..hosts.jupyter.file_transfer import FileTransfer

    start = Path(directory).absolute()

    def create_download() -> tuple[str, bytes]:
        return ARCHIVE_NAME, create_archive(require_course_directory(start))

    def handle_upload(data: bytes) -> str:
        result = restore_archive(data, require_course_directory(start))
        return f"{result} {RELOAD_ADVICE}" if result.restored else str(result)

    return FileTransfer("Back up my work", create_download, "Restore", handle_upload, ".zip")
