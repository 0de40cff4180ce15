import errno
from pathlib import Path

import pytest

import tilelab as tl
from tilelab.files import atomic_io


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "map.csv"
    path.write_bytes(b"old")
    return path


def assert_unchanged(path):
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


def test_write_if_unchanged_replaces_the_version_that_was_read(path):
    atomic_io.write_if_unchanged(path, b"new", atomic_io.read_digest(path))
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("expected_digest", [None, atomic_io.compute_digest(b"older")])
def test_write_if_unchanged_refuses_another_version(path, expected_digest):
    with pytest.raises(tl.FileConflictError, match="map.csv has changed since it was read"):
        atomic_io.write_if_unchanged(path, b"new", expected_digest)
    assert_unchanged(path)


def test_deleted_or_identical_file_is_no_conflict(path):
    stale_digest = atomic_io.compute_digest(b"older")
    atomic_io.write_if_unchanged(path, b"old", stale_digest)
    path.unlink()
    atomic_io.write_if_unchanged(path, b"old", stale_digest)
    assert_unchanged(path)


def test_create_file_never_overwrites(path):
    with pytest.raises(tl.FileConflictError, match="already exists"):
        atomic_io.create_file(path, b"new")
    assert_unchanged(path)
    atomic_io.create_file(path.with_name("other"), b"new")
    assert path.with_name("other").read_bytes() == b"new"


def test_create_file_refuses_a_file_that_appears_during_the_write(path, monkeypatch):
    path.unlink()
    monkeypatch.setattr(atomic_io.os, "fsync", lambda _: path.write_bytes(b"old"))
    with pytest.raises(tl.FileConflictError):
        atomic_io.create_file(path, b"new")
    assert_unchanged(path)


def test_read_only_file_is_refused(path):
    path.chmod(0o444)
    with pytest.raises(tl.TileLabError, match="map.csv cannot be saved: it is read-only"):
        atomic_io.write_bytes(path, b"new")
    assert_unchanged(path)


@pytest.mark.parametrize(
    ("code", "remedy"), [(errno.EACCES, "close the program"), (errno.ENOSPC, "disk space")]
)
def test_failed_rename_names_its_cause(path, monkeypatch, code, remedy):
    def fail(*_):
        raise OSError(code, "Refused")

    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(tl.TileLabError, match=remedy):
        atomic_io.write_bytes(path, b"new")
    assert_unchanged(path)


def test_missing_directory_and_directory_as_target_are_named(tmp_path):
    with pytest.raises(tl.TileLabError, match="directory does not exist"):
        atomic_io.write_bytes(tmp_path / "missing" / "map.csv", b"")
    with pytest.raises(tl.TileLabError, match="not a regular file"):
        atomic_io.write_bytes(tmp_path, b"")


@pytest.mark.parametrize("value", [None, 3, b"map.csv", "a\0b"])
def test_invalid_path_is_refused(value):
    with pytest.raises(tl.TileLabError, match="path must be a file name"):
        atomic_io.read_bytes(value)


def test_record_reads_lists_each_read_in_nested_blocks():
    grid_path = tl.asset("example.csv")
    picture_path = tl.asset("tiles.png")
    with atomic_io.record_reads() as outer:
        tl.read_grid(grid_path, "csv")
        with atomic_io.record_reads() as inner:
            tl.load_picture(picture_path)
    tl.load_picture(tl.asset("terrain.png"))
    assert outer == [str(grid_path), str(picture_path)]
    assert inner == outer[1:]
