"""From the bytes of an XML or JSON file to a tree of elements, and back."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from ...world.errors import TileLabError
from ..atomic_io import read_bytes
from .attributes import add_error_context
from .json_codec import decode_element, encode_element
from .references import make_references_absolute, make_references_relative, mark_file_members

MAX_DEPTH = 100
MAX_ELEMENTS = 2**21
DEPTH_MESSAGE = f"It nests more than {MAX_DEPTH} levels deep. Flatten its groups and properties."
JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
# JSON from before Tiled 1.0 has no "type", so each kind of document is recognized by another key.
REQUIRED_JSON_KEYS = {"map": "orientation", "tileset": "tilewidth", "template": "object"}
MESSAGES_BY_SUFFIX = {
    ".csv": 'It is a plain grid, not a Tiled file. Read it with tilelab.read_grid(path, "csv").',
    ".png": "It is a picture, not a Tiled file. Read it with tilelab.load_picture(path).",
}
XML_NAME_PATTERN = re.compile(r"[^\W\d][\w:.-]*")


def is_json_path(path: Path) -> bool:
    return path.suffix.lower() in JSON_SUFFIXES


def read_document(path: Path, tag: str) -> Element:
    return parse_document(read_bytes(path), path, tag)


def parse_document(data: bytes, path: Path, tag: str) -> Element:
    """Parse the contents of `path`. `tag` is the expected root: map, tileset or template."""
    is_json = is_json_path(path)
    with add_error_context(path):
        element_count = data.count(b"{") + data.count(b"[") if is_json else data.count(b"<")
        if element_count > MAX_ELEMENTS:
            raise TileLabError(
                f"It exceeds the limit of {MAX_ELEMENTS:,} tags. In Tiled, choose CSV or Base64 "
                "as the tile layer format, or split the map."
            )
        root = _parse_json(data, tag) if is_json else _parse_xml(data, path)
        if root.tag != tag:
            raise TileLabError(f"Expected a {tag}, got a {root.tag!r:.40}. Choose a Tiled {tag}.")
        _check_depth(root)
        if is_json:
            mark_file_members(root, path.parent)
        make_references_absolute(root, path.parent)
    return root


def serialize_document(root: Element, path: Path) -> bytes:
    """Return the contents for the file `path`. This modifies `root`."""
    make_references_relative(root, path.parent)
    is_json = is_json_path(path)
    try:
        return _serialize_json(root) if is_json else _serialize_xml(root)
    except (ValueError, TypeError, OverflowError, expat.ExpatError) as error:
        raise TileLabError(
            f"This format cannot hold one of the map's values ({error!s:.100}). "
            f"Save the map as {'.tmx' if is_json else '.tmj'}."
        ) from None


def _check_depth(root: Element) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
        if not level:
            return
    raise TileLabError(DEPTH_MESSAGE)


def _refuse_entities(name: str, system_id: str | None, public_id: str | None, subset: bool) -> None:
    if subset:  # entity expansion can turn a few bytes into gigabytes
        raise TileLabError("Its DOCTYPE defines entities, which Tiled never does. Remove it.")


def _parse_xml(data: bytes, path: Path) -> Element:
    builder = ElementTree.TreeBuilder(insert_comments=True)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.buffer_size = 2**16
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.CommentHandler = builder.comment
    parser.StartDoctypeDeclHandler = _refuse_entities
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        problem = f"It is truncated, or is not Tiled's XML ({error}). Save it again from Tiled."
        raise TileLabError(MESSAGES_BY_SUFFIX.get(path.suffix.lower(), problem)) from None
    return builder.close()


def _parse_json(data: bytes, tag: str) -> Element:
    try:
        record = json.loads(data)
        if not isinstance(record, dict) or not {"type", REQUIRED_JSON_KEYS[tag]} & record.keys():
            raise TileLabError(f"This JSON file is not a Tiled {tag}. Choose one that Tiled saved.")
        return decode_element(str(record.get("type", tag)), record)
    except RecursionError:
        raise TileLabError(DEPTH_MESSAGE) from None
    except (ValueError, TypeError, KeyError) as error:
        raise TileLabError(
            f"It is truncated, or is not Tiled's JSON ({error!s:.100}). Save it again from Tiled."
        ) from None


def _serialize_json(root: Element) -> bytes:
    text = json.dumps(encode_element(root), ensure_ascii=False, allow_nan=False)
    return f"{text}\n".encode()


def _serialize_xml(root: Element) -> bytes:
    for key in {key for element in root.iter() for key in element.attrib}:
        if not XML_NAME_PATTERN.fullmatch(key):
            raise ValueError(f"{key!r:.40} is not an XML name")
    ElementTree.indent(root, " ")
    data: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"
    expat.ParserCreate().Parse(data, True)  # ElementTree does not reject control characters
    return data
