"""A bad file gives one line that says what is wrong, and never exhausts the memory."""

import base64
import json
import re
import subprocess
import sys
import zlib
from compression import zstd

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import tilelab
from tests.support.random_maps import format_element
from tests.support.tiled_samples import FILES, MAP, write_sample_map

ROOF_DATA = re.search(r'"zlib">(.*)<', MAP)[1]


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("sheet.tsx", "gone.tsx", r"Looked for .*gone\.tsx"),
        ("sheet.png", "gone.png", r"tileset 'loose'.*Looked for .*gone\.png"),
        ("coin.tx", "gone.tx", r"object '5'.*Looked for .*gone\.tx"),
        ("sheet.png", "coin.tx", "is not a PNG"),
        ("sheet.tsx", "map.tmx", "Expected a tileset, got a 'map'"),
        ("sheet.tsx", "https://example.invalid/a.tsx", "fetches no URL"),
        ("sheet.png", "http://example.invalid/a.png", "fetches no URL"),
        ("coin.tx", "file:///coin.tx", "fetches no URL"),
        ("sheet.tsx", "Q:\\art\\a.tsx", "needs a file on this computer|Looked for Q:"),
        ("</map>", "", r"truncated.*line \d+"),
        ("1,2,3,", "1,2,", "layer 'ground': Its data has 5 cells, but 3 × 2 needs 6"),
        ("1,2,3,", "1,2,3,4,", "has more cells"),
        ("1,2,3,", "1,x,3,", "layer 'ground': Its data is corrupt"),
        ("1,2,3,", "1, ,3,", "corrupt"),
        ("1,2,3,", "1,-2,3,", "corrupt"),
        ("1,2,3,", "1,4294967298,3,", "corrupt"),
        (ROOF_DATA, ROOF_DATA[:-8], "layer 'roof': Its data is corrupt"),
        ('"zlib"', '"lzma"', "stored as 'base64 lzma'"),
        ('"orthogonal"', '"spherical"', "Unknown orientation 'spherical'"),
        ('tilewidth="8"', 'tilewidth="0"', "tilewidth of map is '0'"),
        (' width="3"', "", "width of map is missing"),
        ('height="2"\n', 'height="1"\n', "outside the map"),
        ('type="crate"', 'x="9"', "outside its picture"),
    ],
)
def test_error_names_the_file_and_the_cause(old, new, message, tmp_path):
    with pytest.raises(tilelab.TileLabError, match=message) as caught:
        tilelab.load(path := write_sample_map(tmp_path, old, new))
    assert str(caught.value).startswith(str(path)) and "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.tsx", FILES["sheet.tsx"], "Expected a map, got a 'tileset'"),
        ("a.json", '{"type": "tileset"}', "Expected a map, got a 'tileset'"),
        ("a.json", '{"name": "old tiles", "tilewidth": 8}', "is not a Tiled map"),
        ("a.json", '{"name": "a package", "version": "1.0"}', "is not a Tiled map"),
        ("a.json", "[[0, 1], [1, 0]]", "is not a Tiled map"),
    ],
)
def test_file_of_another_type_is_refused(name, text, message, tmp_path):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(tilelab.TileLabError, match=message):
        tilelab.load(tmp_path / name)


def create_compressed_map(size, data, compression="zlib", layers=1):
    text = format_element(
        "data", base64.b64encode(data).decode(), encoding="base64", compression=compression
    )
    tileset = format_element("tileset", firstgid=1, source="sheet.tsx")
    settings = {"width": size, "height": size, "tilewidth": 8, "tileheight": 8}
    return format_element(
        "map", tileset, format_element("layer", text) * layers, orientation="orthogonal", **settings
    )


def compress_zeros(compressor, megabytes):
    return (
        b"".join(compressor.compress(bytes(2**20)) for _ in range(megabytes)) + compressor.flush()
    )


def create_distant_chunks_map():
    chunks = [format_element("chunk", "1", x=n, y=n, width=1, height=1) for n in (-(10**7), 10**7)]
    layer = format_element("layer", format_element("data", *chunks, encoding="csv"))
    return (
        create_compressed_map(1, b"", layers=0)
        .replace("<map", '<map infinite="1"')
        .replace("</map>", layer + "</map>")
    )


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
BOMBS = {
    "size": (lambda: create_compressed_map(10**6, b""), "the limit"),
    "layers": (lambda: create_compressed_map(8192, b"", layers=50), "the limit"),
    "far chunks": (create_distant_chunks_map, "the limit"),
    "zlib": (
        lambda: create_compressed_map(4, compress_zeros(zlib.compressobj(1), 600)),
        "more cells",
    ),
    "gzip": (
        lambda: create_compressed_map(
            4, compress_zeros(zlib.compressobj(1, wbits=31), 600), "gzip"
        ),
        "more cells",
    ),
    "zstd": (
        lambda: create_compressed_map(4, compress_zeros(zstd.ZstdCompressor(), 600), "zstd"),
        "more cells",
    ),
    "entities": (
        lambda: f'<!DOCTYPE map [<!ENTITY e0 "x">{ENTITIES}]><map a="&e12;"/>',
        "entities",
    ),
    "xml nesting": (
        lambda: format_element("map", "<group>" * 10**5, "</group>" * 10**5),
        "levels deep",
    ),
    "json nesting": (lambda: '{"layers":' + "[" * 10**6, "levels deep"),
    "tags": (lambda: format_element("map", "<a/>" * 10**7), "the limit"),
    "picture": (lambda: MAP.replace("sheet.png", "huge.png"), "the limit"),
    "render": (
        lambda: MAP.replace('tilewidth="8" tileheight="8"', 'tilewidth="8000" tileheight="8000"'),
        "the limit",
    ),
    "offset": (lambda: MAP.replace('offsetx="2"', 'offsetx="99999999"'), "the limit"),
    "object": (
        lambda: MAP.replace('width="8" height="8" rot', 'width="99999" height="99999" rot'),
        "the limit",
    ),
    "thin object": (
        lambda: MAP.replace('width="8" height="8" rot', 'width="99999" height="1" rot'),
        "the limit",
    ),
}
MEMORY_LIMITED_SCRIPT = """
import resource, sys, psutil, tilelab
limit = psutil.Process().memory_info().vms + 400 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    world = tilelab.load(sys.argv[1])
    print(world.size)
    tilelab.render(world)
except tilelab.TileLabError as error:
    print(error)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")


def load_with_memory_limit(path):
    process = subprocess.run(
        [sys.executable, "-c", MEMORY_LIMITED_SCRIPT, path], capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    return process.stdout


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("name", BOMBS)
def test_oversized_input_is_refused_within_a_memory_limit(name, tmp_path):
    create_text, message = BOMBS[name]
    path = write_sample_map(tmp_path).with_suffix(".tmj" if "json" in name else ".tmx")
    path.write_bytes(create_text().encode())
    if name == "picture":
        Image.new("1", (13000, 13000)).save(tmp_path / "huge.png")
    assert message in load_with_memory_limit(path)


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("encoding", ["zlib", "csv"])
def test_4096_by_4096_cells_load_within_the_memory_limit(encoding, tmp_path):
    path = write_sample_map(tmp_path)
    path.write_text(
        create_compressed_map(4096, zlib.compress(b"\1\0\0\0" * 4096**2, 1)), encoding="utf-8"
    )
    if encoding == "csv":
        data = format_element("data", ("1," * 4096 + "\n") * 4096, encoding="csv")
        path.write_text(
            re.sub("<data.*</data>", data, path.read_text(encoding="utf-8")), encoding="utf-8"
        )
    assert load_with_memory_limit(path).startswith("(4096, 4096)")


def use_map(path):
    """Do all that a learner might do with a map. Only TileLabError may be raised."""
    try:
        world = tilelab.load(path)
        repr(world.objects), world.blocked()
        tilelab.world_blits(world, (0, 0, 64, 64))
    except tilelab.TileLabError as error:
        assert "\n" not in str(error)
        return
    for name in ("saved.tmx", "saved.tmj"):
        try:
            tilelab.save(world, path.with_name(name), overwrite=True)
        except tilelab.TileLabError:
            continue
        layers = zip(tilelab.load(path.with_name(name)).tile_layers, world.tile_layers, strict=True)
        assert all((saved.cells == layer.cells).all() for saved, layer in layers)


WORDS = ["", "0", "-1", "1", "2.5", "1e99", "nan", "999", "268435455", "x", "&#10;", ".", "a" * 300]
WORDS += str.split("isometric hexagonal class list file color int base64 csv gzip map.tmx coin.tx")
NAMES = str.split("map tileset tile image layer group object objectgroup data chunk property text")
NAMES += str.split("source template type value gid id x width infinite encoding trans points tiles")
VALUES = st.recursive(
    st.sampled_from([*WORDS, None, True, 0, -1, 2.5, 2**32, 10**400, "\0", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=2)
    ),
    max_leaves=3,
)
more_examples = settings(max_examples=5 * settings().max_examples)


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("mutants")


@pytest.mark.slow
@more_examples
@given(st.data())
def test_fuzzed_xml_raises_only_tilelab_errors(directory, data):
    file = data.draw(st.sampled_from(["map.tmx", *FILES]))
    text = FILES[file]
    for _ in range(data.draw(st.integers(1, 3))):
        pattern, words = data.draw(
            st.sampled_from(
                [
                    (r'(?<==")[^"]*', WORDS),
                    (r"\w+(?==)|(?<=<)\w+(?=[^>]*/>)", NAMES),
                    (r"<[^>]*/>", [""]),
                ]
            )
        )
        start, end = data.draw(
            st.sampled_from([m.span() for m in re.finditer(pattern, text)] or [(0, 0)])
        )
        text = text[:start] + data.draw(st.sampled_from(words)) + text[end:]
    use_map(write_sample_map(directory, FILES[file], text, file))


def list_slots(record):
    """Return (container, key) for each value within a JSON value."""
    if not isinstance(record, dict | list):
        return []
    keys = record if isinstance(record, dict) else range(len(record))
    return [slot for key in keys for slot in [(record, key), *list_slots(record[key])]]


@pytest.mark.slow
@more_examples
@given(st.data())
def test_fuzzed_json_raises_only_tilelab_errors(directory, data):
    world = tilelab.load(write_sample_map(directory))
    world.tileset.name = "embedded"
    tilelab.save(world, path := directory / "map.tmj", overwrite=True)
    record = json.loads(path.read_bytes())
    slots = list_slots(record)
    for _ in range(data.draw(st.integers(1, 2))):
        parent, key = slots[data.draw(st.integers(0, len(slots) - 1))]
        if isinstance(parent, dict):
            key = data.draw(st.just(key) | st.sampled_from(NAMES))
        parent[key] = data.draw(VALUES)
    path.write_text(json.dumps(record), encoding="utf-8")
    use_map(path)


@given(st.integers(0, len(MAP)), st.integers(0, 40), st.binary(max_size=4))
def test_fuzzed_bytes_raise_only_tilelab_errors(directory, start, length, patch):
    data = (path := write_sample_map(directory)).read_bytes()
    path.write_bytes(data[:start] + patch + data[start + length :])
    use_map(path)


@pytest.mark.parametrize(
    ("name", "remedy"), [("example.csv", "read_grid"), ("tiles.png", "load_picture")]
)
def test_file_of_another_kind_is_refused_with_its_reader(name, remedy):
    with pytest.raises(tilelab.TileLabError, match=f"{name}: .*{remedy}"):
        tilelab.load(tilelab.asset(name))
