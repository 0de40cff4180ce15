import shutil

import pytest

import tilelab as tl
from tests.support.game_sources import list_own_files, write_files, write_script
from tilelab.publish.export import build_game_page

FILE_NAMES = [
    *("level1.txt", "level2.txt", "level_notes.txt", "cave.txt", "diary.txt", ".env"),
    *("rooms/a.txt", "rooms/b.txt", "rooms/plan.md"),
]
IMPORTS = "import os\nfrom pathlib import Path"
LEVELS = {"level1.txt", "level2.txt"}
ROOMS = {"rooms/a.txt", "rooms/b.txt"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", set()),
        ("open('level' + chr(49) + '.txt').read()", LEVELS),
        ("import numpy; numpy.loadtxt(''.join(reversed('txt.evac')))", {"cave.txt"}),
        ("def later(): open('cave.txt')", {"cave.txt"}),
        ("def later(n): open(f'level{n:d}.txt')", LEVELS),
        ("def later(n): open('level%d.txt' % n)", LEVELS),
        ("def later(n): open('level{}.txt'.format(n))", LEVELS),
        ("NAMES = ['cave']\ndef later(name): open(f'{name}.txt')", {"cave.txt"}),
        ("def later(name): open(f'{name}.txt'), open(f'{name}'), open(f'./{name}')", set()),
        ("def later(): open(Path(__file__).parent / 'rooms' / 'b.txt')", {"rooms/b.txt"}),
        ("paths = sorted(Path('rooms').glob('*.txt'))", ROOMS),
        ("import glob; paths = glob.glob('rooms/*.txt')", ROOMS),
        ("def later(): return sorted(Path('rooms').glob('*.txt'))", ROOMS),
        ("names = os.listdir('rooms')", ROOMS | {"rooms/plan.md"}),
        ("names = os.listdir('rooms'); FIRST = 'a.txt'", ROOMS | {"rooms/plan.md"}),
        ("def later(): return Path('rooms').iterdir()", ROOMS | {"rooms/plan.md"}),
        ("os.listdir('.'), list(Path().glob('*')), list(Path().rglob('*'))", set()),
        ("def later(): open('diary.txt', 'w'), Path('cave.txt').write_text('')", set()),
        ("tl.save_picture(None, 'diary.txt'), tl.export_game('cave.txt')", set()),
        ("def later(): return Path().glob('c*.txt')", {"cave.txt"}),
        ("LABELS = ['d*', '*', '.', '..', '', 'rooms']", set()),
        ("open(''.join(reversed('txt.a/smoor')))", {"rooms/a.txt"}),
        ("tl.read_grid(''.join(reversed('txt.evac')), 'csv')", {"cave.txt"}),
        ("os.path.exists(''.join(reversed('txt.evac')))", set()),
        ("# diary.txt\n'''See diary.txt and cave.txt.'''", set()),
    ],
)
def test_page_holds_the_files_that_the_game_uses_and_no_others(tmp_path, source, expected):
    write_files(tmp_path, dict.fromkeys(FILE_NAMES, "0"))
    assert list_own_files(write_script(tmp_path, f"{IMPORTS}\n{source}")) == expected


def test_pattern_is_not_matched_beside_the_game_because_a_legend_has_a_dot(tmp_path):
    write_files(tmp_path, {"levels/one.txt": ".", "levels/two.txt": ".", "grades.txt": "A"})
    source = """
        from pathlib import Path
        LEGEND = {".": 0, "#": 1}
        directory = Path("levels")
        assert len(list(directory.glob("*.txt"))) == 2
    """
    assert list_own_files(write_script(tmp_path, source)) == {"levels/one.txt", "levels/two.txt"}


@pytest.mark.parametrize("pattern", ['DIRECTORY + "*.txt"', 'f"{DIRECTORY}*.txt"'])
def test_pattern_after_a_field_is_not_matched_beside_the_game(tmp_path, pattern):
    write_files(tmp_path, {"levels/one.txt": "g", "grades.txt": "A", "2026_marks.txt": "A"})
    source = f"import glob\nLEGEND = dict(grass='g')\nDIRECTORY = 'levels/'\nglob.glob({pattern})"
    assert list_own_files(write_script(tmp_path, source)) == {"levels/one.txt"}


@pytest.mark.parametrize(
    "source",
    [
        "Path('levels').glob('**/*.txt')",
        "Path('levels').rglob('*.txt')",
        "glob.glob('levels/**/*.txt', recursive=True)",
    ],
)
def test_recursive_pattern_matches_at_every_depth(tmp_path, source):
    expected = {"levels/a.txt", "levels/caves/b.txt", "levels/caves/deep/c.txt"}
    write_files(tmp_path, dict.fromkeys([*expected, "grades.txt", "other/d.txt"], ""))
    assert list_own_files(write_script(tmp_path, f"import glob\n{IMPORTS}\n{source}")) == expected


def test_module_names_files_in_its_own_directory(tmp_path):
    source = "def read(): return open(__file__.replace('lines.py', 'boo.txt'))"
    files = {"actors/lines.py": source, "actors/boo.txt": ""}
    write_files(tmp_path, files)
    assert list_own_files(write_script(tmp_path, "import actors.lines")) == set(files)


def test_named_script_or_notebook_is_not_packed(tmp_path):
    write_files(tmp_path, {"tools.py": "", "notes.ipynb": ""})
    path = write_script(tmp_path, "NAMES = ['tools.py', 'notes.ipynb', 'draw_art.py']")
    assert build_game_page(path).files == ["game.py"]


def test_named_output_is_not_packed_into_itself(tmp_path):
    path = write_script(tmp_path, "OUTPUT = 'game.html'")
    assert list_own_files(path) == list_own_files(path) == set()


def test_bundled_asset_with_a_computed_name_is_packed(tmp_path):
    path = write_script(tmp_path, "open(tl.asset('HERO.PNG'.lower()), 'rb').close()")
    assert build_game_page(path).files == ["game.py", "hero.png (comes with tilelab)"]


def test_map_that_is_opened_later_brings_its_tilesets_and_pictures(tmp_path):
    names = {"village.tmx", "village.tsx", "terrain_spaced.png", "square_props.png"}
    for name in [*names, "hero.png"]:
        shutil.copy(tl.asset(name), tmp_path)
    assert list_own_files(write_script(tmp_path, "def later(): tl.load('village.tmx')")) == names


def test_bundled_asset_that_is_opened_later_is_packed_and_its_namesake_is_not(tmp_path):
    write_files(tmp_path, {"hero.png": "private"})
    source = "def later(): tl.load_picture(tl.asset('hero.png')), tl.load(tl.asset('village.tmx'))"
    files = build_game_page(write_script(tmp_path, source)).files
    expected = ["hero.png", "square_props.png", "terrain_spaced.png", "village.tmx", "village.tsx"]
    assert files == ["game.py", *(f"{name} (comes with tilelab)" for name in expected)]


def test_file_in_a_sibling_directory_keeps_its_relative_path(tmp_path):
    write_files(tmp_path, {"assets/map.csv": "0,1", "assets/other.csv": "0"})
    path = write_script(tmp_path / "notebooks", "tl.read_grid('../assets/map.csv', 'csv')")
    assert list_own_files(path) == {"assets/map.csv"}


@pytest.mark.parametrize("expression", ["{path!r}", "{path!r}[:-1] + 'v'"])
def test_absolute_path_is_refused(tmp_path, expression):
    write_files(tmp_path, {"map.csv": "0,1"})
    path_source = expression.format(path=str(tmp_path / "map.csv"))
    with pytest.raises(tl.TileLabError, match="map.csv.* only on this computer"):
        build_game_page(write_script(tmp_path, f"tl.read_grid({path_source}, 'csv')"))


def test_data_beyond_the_limit_is_refused_by_name(tmp_path):
    with (tmp_path / "music.wav").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(tl.TileLabError, match="64 MiB.*music.wav"):
        build_game_page(write_script(tmp_path, "MUSIC = 'music.wav'"))
