"""`save` and `write_grid` back up a version that holds work from outside the running program."""

import pytest

import tilelab as tl
from tests.support.tiled_samples import SHEET
from tilelab.files.backups import MAX_BACKUP_COUNT
from tilelab.files.versions import PROCESS_VERSIONS, FileVersions


@pytest.fixture(params=["map.tmx", "map.csv"])
def path(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / request.param


def create_world(width):
    return tl.TileMap([[0] * width], tl.Tileset(SHEET, 8))


def generate_file(path, width, **options):
    if path.suffix == ".csv":
        tl.write_grid(path, [[0] * width], "csv", **options)
    else:
        tl.save(create_world(width), path, **options)
    return path.read_bytes()


def simulate_restart():
    vars(PROCESS_VERSIONS).update(vars(FileVersions()))


def edit_externally(path, newline_count=1):
    path.write_bytes(path.read_bytes() + b"\n" * newline_count)
    return path.read_bytes()


def read_backups(path, label=""):
    backup_paths = (path.parent / "tilelab-backups").glob(f"map.{label}*")
    return {backup_path.read_bytes() for backup_path in backup_paths}


def test_edit_between_two_runs_is_backed_up_and_reported(path, caplog):
    generated = generate_file(path, 2)
    edited = edit_externally(path)
    simulate_restart()
    assert generate_file(path, 2) == generated
    backup_path = path.parent / "tilelab-backups" / f"map.edited1{path.suffix}"
    assert backup_path.read_bytes() == edited
    (message,) = caplog.messages
    assert str(backup_path) in message


def test_rerun_cell_and_identical_run_create_no_backup(path):
    generate_file(path, 1)
    generate_file(path, 2)
    simulate_restart()
    generate_file(path, 2)
    generate_file(path, 3)
    assert not (path.parent / "tilelab-backups").exists()


def test_many_runs_evict_no_edit_and_are_silent(path, caplog):
    generate_file(path, 1)
    edited = edit_externally(path)
    versions = []
    for width in range(2, MAX_BACKUP_COUNT + 6):
        simulate_restart()
        versions.append(generate_file(path, width))
    assert read_backups(path, "edited") == {edited}
    assert read_backups(path, "saved") == set(versions[-MAX_BACKUP_COUNT - 1 : -1])
    assert len(caplog.messages) == 1


def test_edited_backups_are_distinct_and_bounded(path):
    generate_file(path, 1)
    versions = []
    for newline_count in [*range(1, MAX_BACKUP_COUNT + 2), 5, 5]:
        versions.append(edit_externally(path, newline_count))
        simulate_restart()
        generate_file(path, 1)
    assert read_backups(path) == set(versions[1:])
    assert len(list(path.parent.glob("tilelab-backups/map.*"))) == MAX_BACKUP_COUNT


def test_reading_an_edit_does_not_let_another_map_discard_it(path):
    generate_file(path, 2)
    edited = edit_externally(path)
    tl.read_grid(path, "csv") if path.suffix == ".csv" else tl.load(path)
    generate_file(path, 2)
    assert read_backups(path) == {edited}


def test_painting_saved_by_the_editor_is_backed_up(path):
    generate_file(path, 2)
    editor = tl.Editor(create_world(2), path)
    editor.world[0, 0] = 1
    editor.save()
    painted = path.read_bytes()
    generate_file(path, 2)
    assert read_backups(path, "edited") == {painted}


def test_loaded_map_is_backed_up_only_when_another_map_replaces_it(tmp_path):
    path = tmp_path / "map.tmx"
    generate_file(path, 2)
    edit_externally(path)
    world = tl.load(path)
    for tile in (1, 2):
        world[0, 0] = tile
        tl.save(world, path)
    assert read_backups(path) == set()
    modified = path.read_bytes()
    generate_file(path, 2)
    assert read_backups(path, "edited") == {modified}


def test_map_that_is_saved_twice_in_a_run_counts_as_generated(tmp_path):
    path = tmp_path / "map.tmx"
    for width in (1, 2, 3):
        simulate_restart()
        world = create_world(width)
        tl.save(world, path)
        world[0, 0] = 1
        tl.save(world, path)
    assert [len(read_backups(path, label)) for label in ("edited", "saved")] == [1, 1]


def test_file_is_kept_if_its_backup_fails_unless_overwrite_is_set(path):
    original = generate_file(path, 1)
    (path.parent / "tilelab-backups").touch()
    simulate_restart()
    with pytest.raises(tl.TileLabError, match="tilelab-backups"):
        generate_file(path, 2)
    assert path.read_bytes() == original
    assert generate_file(path, 2, overwrite=True) != original
