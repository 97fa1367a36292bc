"""Reading JSON that people and other programs have written, with errors that name the field."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from .house_rules import HouseRule, HouseRules

T = TypeVar("T")

_NAMES: dict[type, str] = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class BadInput(Exception):
    """The message says what is wrong."""


def read_object(data: bytes) -> dict[str, Any]:
    try:
        # Given bytes, the parser itself recognises a BOM and UTF-16.
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not JSON: {error}") from error
    return typed(fields, "the whole", dict)


def typed(value: object, name: str, kind: type[T]) -> T:
    if type(value) is not kind:
        raise BadInput(f"{name} must be {_NAMES[kind]}")
    return value


def field(fields: Mapping[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    if fields.get(name) is None and default is not None:
        return default
    if name not in fields:
        raise BadInput(f"{name} is missing")
    return typed(fields[name], name, kind)


def read_rules(fields: Mapping[str, Any]) -> HouseRules:
    names = field(fields, "rules", list, [])
    for name in names:
        if name not in list(HouseRule):
            raise BadInput(f"rules: {name!r} is not one of {', '.join(HouseRule)}")
    return frozenset(map(HouseRule, names))
