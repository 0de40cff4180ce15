"""Typed access to the attributes of an element, which are all stored as text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from xml.etree.ElementTree import Element, SubElement

from ...world.errors import TileLabError
from ...world.layers import parse_bool
from ...world.picture import Colour, as_colour

MAX_NUMBER = 2**28 - 1
SAFE_DIGIT_COUNT = 8  # no integer of this length exceeds MAX_NUMBER


@contextmanager
def add_error_context(context: Element | str | PathLike[str]) -> Iterator[None]:
    """Prefix the message of any TileLabError with the name of an element or a file."""
    try:
        yield
    except TileLabError as error:
        name = describe_element(context) if isinstance(context, Element) else context
        raise TileLabError(f"{name}: {error}") from None


def describe_element(element: Element) -> str:
    name = element.get("name") or element.get("id")
    return f"{element.tag} {name!r:.60}" if name else element.tag


def get_or_create_child(element: Element, tag: str) -> Element:
    child = element.find(tag)
    return SubElement(element, tag) if child is None else child


def remove_children(element: Element, *tags: str) -> None:
    element[:] = [child for child in element if child.tag not in tags]


def read_float(
    element: Element,
    key: str,
    default: float | None = None,
    minimum: int = -MAX_NUMBER,
    maximum: int = MAX_NUMBER,
) -> float:
    """Return a number within inclusive bounds. Without a `default`, the attribute is required."""
    text = element.get(key)
    if not text and default is not None:
        return default
    try:
        value = float(text or "")
        if minimum <= value <= maximum:
            return value
    except ValueError:
        pass
    problem = "is missing" if text is None else f"is {text!r:.40}"
    raise TileLabError(
        f"The {key} of {describe_element(element)} {problem}. "
        f"Use a number from {minimum} to {maximum}."
    )


def read_number(element: Element, key: str) -> float:
    """Return an optional coordinate, as an int if it is integral. The default is 0."""
    text = element.get(key)
    if not text:
        return 0
    if len(text) <= SAFE_DIGIT_COUNT and text.isdecimal():  # the usual case, and the fastest
        return int(text)
    return simplify_number(read_float(element, key))


def read_int(
    element: Element,
    key: str,
    default: int | None = None,
    minimum: int = -MAX_NUMBER,
    maximum: int = MAX_NUMBER,
) -> int:
    text = element.get(key)
    if not text and default is not None:
        return default
    value = read_float(element, key, default, minimum, maximum)
    if not value.is_integer():
        raise TileLabError(f"The {key} of {describe_element(element)} is {value}. Use an integer.")
    return int(value)


def read_bool(element: Element, key: str, default: bool = False) -> bool:
    text = element.get(key)
    return default if text is None else parse_bool(text)


def read_choice[T: str](element: Element, key: str, choices: Sequence[T]) -> T:
    """Return one of `choices`. As in Tiled, a missing or unknown value selects the first."""
    return next((choice for choice in choices if choice == element.get(key)), choices[0])


def read_opacity(element: Element) -> float:
    return min(max(read_float(element, "opacity", 1.0), 0.0), 1.0)


def read_class(element: Element) -> str:
    """Return the class of an object or a tile, which only Tiled 1.9 stores as "class"."""
    return element.get("class") or element.get("type", "")


def read_colour(element: Element, key: str) -> Colour | None:
    """Parse #rrggbb, #aarrggbb, #rgb or a name. As in Tiled, anything else is no colour."""
    text = element.get(key, "").strip()
    if not text:
        return None
    with suppress(ValueError):
        match list(bytes.fromhex(text.removeprefix("#"))):
            case [red, green, blue]:
                return Colour(red, green, blue)
            case [alpha, red, green, blue]:
                return Colour(red, green, blue, alpha)
            case _:
                return None
    with suppress(TileLabError):
        return as_colour(text)
    return None


def format_colour(colour: Colour) -> str:
    return "#" + bytes([colour.alpha, colour.red, colour.green, colour.blue]).hex()


def simplify_number(value: float) -> float:
    """Return an int if `value` is integral, so that 16.0 is shown and saved as 16."""
    return int(value) if value % 1 == 0 else float(value)


def set_attributes(element: Element, **values: str | float) -> None:
    """Store text as it is, and numbers and booleans as Tiled reads them: 8.0 as 8, True as 1."""
    for key, value in values.items():
        element.set(key, value if isinstance(value, str) else str(simplify_number(value)))


def set_first_attribute(element: Element, key: str, value: int) -> None:
    attributes = {other: text for other, text in element.items() if other != key}
    element.attrib = {key: str(value), **attributes}
