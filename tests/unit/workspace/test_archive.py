import io
import re
import zipfile
from base64 import b64decode
from datetime import datetime

import pytest
from traitlets import Bunch

import tilelab as tl
from tests.support.learners import ONE_TILE, RIGHT_ANSWERS, WRONG_ANSWER, read_files, save_answers
from tilelab.workspace import archive
from tilelab.workspace.answers import read_answers
from tilelab.workspace.archive import create_archive, read_archive, restore_archive

FIRST_ANSWER = {"01.1": RIGHT_ANSWERS["01.1"]}


@pytest.fixture
def other(create_course, tmp_path):
    return create_course(tmp_path / "other computer")


def zip_files(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as output:
        for name, data in files.items():
            output.writestr(name, data)
    return buffer.getvalue()


def zip_lesson(course):
    return zip_files({ONE_TILE: (course / ONE_TILE).read_bytes()})


def test_buttons_move_answers_and_maps_to_another_computer(course, other):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    (course / "notebooks/my_map.csv").write_bytes(b"1,2")
    (course / "assets/tiles.png").write_bytes(b"my art")
    buttons = tl.show_backup(course / "notebooks")
    buttons.download_button.click()
    data = b64decode(re.search(r'base64,([^"]+)', buttons.status.value)[1])

    buttons = tl.show_backup(other)
    upload = {"name": "a.zip", "type": "", "size": 0, "last_modified": datetime(2027, 1, 1)}
    buttons.upload_button.value = [Bunch(upload, content=memoryview(data))]
    assert f"Restored: assets/tiles.png, {ONE_TILE}, notebooks/my_map.csv." in buttons.status.value
    assert read_files(other) == read_files(course)
    assert str(restore_archive(data, other)).startswith("Nothing to restore")


def test_archive_omits_hidden_files_links_backups_and_earlier_archives(tmp_path):
    for name in ("a.py", ".env", "backups/a.ipynb", "notebooks/.ipynb_checkpoints/a", "old.zip"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"x")
    (tmp_path / "link").symlink_to(tmp_path / ".env")
    assert zipfile.ZipFile(io.BytesIO(create_archive(tmp_path))).namelist() == ["a.py"]


def test_restore_extends_older_work_and_leaves_newer_work(course, other):
    save_answers(course / ONE_TILE, RIGHT_ANSWERS)
    save_answers(other / ONE_TILE, FIRST_ANSWER)
    newer = (course / ONE_TILE).read_bytes()
    assert restore_archive(zip_lesson(other), course).restored == []
    assert restore_archive(zip_lesson(course), other).restored == [ONE_TILE]
    assert (course / ONE_TILE).read_bytes() == (other / ONE_TILE).read_bytes() == newer


def test_diverged_work_is_restored_beside_the_original_once(course, other):
    save_answers(course / ONE_TILE, FIRST_ANSWER)
    save_answers(other / ONE_TILE, WRONG_ANSWER)
    (other / "my_map.csv").write_bytes(b"2")
    archived = {ONE_TILE: (course / ONE_TILE).read_bytes(), "my_map.csv": b"1"}
    before = read_files(other)
    for _ in range(2):
        restore_archive(zip_files(archived), other)
        assert read_files(other) == before | {
            "notebooks/01_one_tile_restored1.ipynb": archived[ONE_TILE],
            "my_map_restored1.csv": b"1",
        }
    assert read_answers(other)["01.1"].status == "passed"


@pytest.mark.parametrize("name", ["../x", "notebooks/../../x", "..\\x", "C:/x", "link/x", None])
def test_path_outside_the_course_refuses_the_whole_archive(course, tmp_path, name):
    (course / "link").symlink_to(tmp_path)
    data = zip_files({"notebooks/new.ipynb": b"{}", name or str(tmp_path / "x"): b"x"})
    with pytest.raises(tl.TileLabError, match="outside the course"):
        restore_archive(data, course)
    assert not (tmp_path / "x").exists() and not (course / "notebooks/new.ipynb").exists()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a zip file"),
        (zip_files({"a.ipynb": b"12345"})[:-9], "damaged"),
        (zip_files({"a.ipynb": b"12345"}, zipfile.ZIP_STORED).replace(b"123", b"321"), "damaged"),
        (zip_files({"a.ipynb": b"1"}, zipfile.ZIP_BZIP2), "Deflate"),
        (zip_files({"a.ipynb": bytes(2000)}), "exceeds the limit"),
        (zip_files(dict.fromkeys("abcd", b"")), "exceeds the limit"),
        (zip_files({"photo.jpg": b""}), "holds no notebook"),
    ],
    ids=range(7),
)
def test_bad_archive_is_refused(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(archive, "MAX_ARCHIVE_BYTES", 1000)
    monkeypatch.setattr(archive, "MAX_FILE_COUNT", 3)
    with pytest.raises(tl.TileLabError, match=message):
        restore_archive(data, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_course_that_could_not_be_restored_is_not_archived(course, monkeypatch):
    monkeypatch.setattr(archive, "MAX_ARCHIVE_BYTES", 1000)
    with pytest.raises(tl.TileLabError, match="The largest is"):
        create_archive(course)


@pytest.mark.parametrize("name", [ONE_TILE, f"my course/{ONE_TILE}", ONE_TILE.replace("/", "\\")])
def test_archive_zipped_by_a_file_manager_reads_the_same(name):
    data = zip_files({name: b"{}", f"__MACOSX/{ONE_TILE}": b"", ".DS_Store": b""})
    assert read_archive(data) == {ONE_TILE: b"{}"}
