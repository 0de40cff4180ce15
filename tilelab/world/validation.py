"""Validation of arguments and attributes: a value takes effect, or raises where it is given."""

from collections.abc import Callable, Collection, Iterable, Mapping
from math import inf
from operator import index
from types import FunctionType
from typing import Any, ClassVar

import numpy as np

from .errors import TileLabError
from .geometry import to_builtin_number
from .spelling import is_misspelling

# A validator takes a value and its name. It returns the value in normal form, or raises.
type Validator = Callable[[Any, str], Any]


class Validated:
    """A base class that checks each attribute assignment.

    The value goes through the attribute's entry in `_validators`. A name without an entry is
    accepted, unless it is a method's or a misspelling of a member's.
    """

    _validators: ClassVar[Mapping[str, Validator]] = {}
    _accepted_names: ClassVar[set[str]]  # a cache, as a game assigns the same names in every tick

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._accepted_names = set()

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._validators:
            value = self._validators[name](value, name)
        elif name not in self._accepted_names:
            _validate_attribute_name(type(self), name)
            self._accepted_names.add(name)
        object.__setattr__(self, name, value)


def _validate_attribute_name(cls: type, name: str) -> None:
    if name.startswith("_"):
        return
    members = _list_members(cls)
    if name in members and isinstance(getattr(cls, name, None), FunctionType):
        raise TileLabError(
            f"{cls.__name__}.{name} is a method, so it cannot be assigned. "
            f"Call it, as in .{name}(...), or give your attribute another name."
        )
    if name in members or hasattr(cls, name):
        return
    suggestions = [repr(member) for member in sorted(members) if is_misspelling(name, member)]
    if suggestions:
        raise TileLabError(
            f"{cls.__name__} has no attribute {name!r}. Did you mean {' or '.join(suggestions)}? "
            f"If the name is your own, first define it on the class: type(obj).{name} = None."
        )


def _list_members(cls: type) -> set[str]:
    """Return the public names that tilelab, not a learner's subclass, gives to instances."""
    names: set[str] = set()
    for base in cls.__mro__:
        if base.__module__.startswith("tilelab."):
            namespace = vars(base)
            names.update(namespace)
            names.update(namespace["__static_attributes__"])  # each `self.name = ...` in its code
            names.update(namespace.get("__dataclass_fields__", ()))
            names.update(namespace.get("_validators", ()))
    return {name for name in names if not name.startswith("_")}


def validate_bool(value: Any, name: str) -> bool:
    if not isinstance(value, int | np.bool_ | np.integer):
        raise TileLabError(f"{name} must be True or False, got {value!r:.60}.")
    return bool(value)


def validate_integer(value: Any, name: str, minimum: int = 0, maximum: float = inf) -> int:
    try:
        if minimum <= index(value) <= maximum:
            return index(value)
    except TypeError:
        pass
    limits = f"of {minimum} or more" if maximum == inf else f"from {minimum} to {maximum}"
    raise TileLabError(f"{name} must be an integer {limits}, got {value!r:.60}.")


def validate_number(value: Any, name: str, minimum: float = -inf, maximum: float = inf) -> float:
    try:
        number = to_builtin_number(value)
    except TypeError, OverflowError:
        raise TileLabError(f"{name} must be a finite number, got {value!r:.60}.") from None
    if not minimum <= number <= maximum:
        limits = f"{minimum} or more" if maximum == inf else f"from {minimum} to {maximum}"
        raise TileLabError(f"{name} must be {limits}, got {value!r}.")
    return number


def validate_opacity(value: Any, name: str) -> float:
    return validate_number(value, name, 0, 1)


def validate_list(value: Any, name: str) -> list[Any]:
    """Return the items of any iterable but a string. A dict gives its keys but the False ones."""
    if isinstance(value, list):  # the usual case, without the slower tests below
        return list(value)
    if isinstance(value, Mapping):
        return [key for key, item in value.items() if item is not False and item is not np.False_]
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise TileLabError(f"{name} must be a list, got {value!r:.60}.")
    return list(value)


def validate_predicate(value: Any, name: str) -> Any:
    if value is not None and not callable(value):
        raise TileLabError(
            f"{name} must be a function that takes a cell and returns True or False, "
            f"got {value!r:.60}."
        )
    return value


def require_type(required_type: type, description: str) -> Validator:
    """Return a validator that accepts instances of `required_type`."""

    def validate_type(value: Any, name: str) -> Any:
        if not isinstance(value, required_type):
            raise TileLabError(f"{name} must be {description}, got {value!r:.60}.")
        return value

    return validate_type


def require_list_of(item_type: type, description: str) -> Validator:
    """Return a validator that accepts a list of `item_type`, without copying it."""

    def validate_items(value: Any, name: str) -> list[Any]:
        items = value if isinstance(value, list) else validate_list(value, name)
        for item in items:
            require_type(item_type, description)(item, f"Each item of {name}")
        return items

    return validate_items


def require_choice(choices: Collection[str]) -> Validator:
    """Return a validator that accepts the strings in `choices`."""

    def validate_choice(value: Any, name: str) -> str:
        if not isinstance(value, str) or value not in choices:
            raise TileLabError(f"{name} must be one of {', '.join(choices)}; got {value!r:.60}.")
        return value

    return validate_choice


def allow_none(validator: Validator) -> Validator:
    return lambda value, name: None if value is None else validator(value, name)


def reject_assignment(remedy: str) -> Validator:
    """Return a validator for a read-only attribute."""

    def reject_value(value: Any, name: str) -> None:
        raise TileLabError(f"{name} cannot be assigned. {remedy}")

    return reject_value


def reject_property_names(*names: str) -> dict[str, Validator]:
    """Return validators for properties that could be mistaken for attributes."""
    return {name: reject_assignment(f'Set .properties["{name}"] instead.') for name in names}


validate_string = require_type(str, "a string")
validate_dict = require_type(dict, "a dict")
validate_mapping = require_type(Mapping, "a dict")
