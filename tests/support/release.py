"""Files as users of commits 0872f72 and 63ceb96 hold them. See tests/fixtures/."""

import json
import zipfile
from pathlib import Path

FIXTURE_DIRECTORY = Path(__file__).parents[1] / "fixtures"
BACKUP_PATH = FIXTURE_DIRECTORY / "backup_63ceb96.zip"
RELEASE = zipfile.Path(FIXTURE_DIRECTORY / "release.zip")
RELEASED_NAMES = sorted(path.name for path in (RELEASE / "worked").iterdir())


def read_released_notebook(name, edition):
    return json.loads((RELEASE / edition / name).read_bytes())


def extract_released_files(part, output_directory):
    """Write the files of `part` ("student", "worked" or "maps") into `output_directory`."""
    output_directory.mkdir(parents=True, exist_ok=True)
    for path in (RELEASE / part).iterdir():
        (output_directory / path.name).write_bytes(path.read_bytes())
