"""The JSON-lines conversation behind `python -m games.scala40`."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from .cards import JOKER, PACK, Cards
from .faults import IllegalMove
from .melds import Meld
from .notation import read_cards, read_meld, write_cards, write_table
from .position import Position
from .turn import judge

T = TypeVar("T")

_HOUSE_RULES = ("long_runs",)
_COPIES = Counter(PACK)
_JSON_NAMES: dict[type, str] = {str: "a string", bool: "true or false", list: "a list"}


class BadPosition(Exception):
    """The line is not a position; the message says why."""


def answer_judge(line: bytes) -> dict[str, object]:
    try:
        fields = _read_object(line)
        turn = judge(read_position(fields), _field(fields, "move", str))
    except BadPosition as error:
        return {"ok": False, "error": "bad_position", "message": str(error)}
    except IllegalMove as refusal:
        return {"ok": False, "error": refusal.fault}
    return {
        "ok": True,
        "hand": write_cards(turn.hand),
        "table": write_table(turn.table),
        "opened": turn.opened,
        "closed": not turn.hand,
    }


def read_position(fields: Mapping[str, Any]) -> Position:
    rules = _field(fields, "rules", list) if fields.get("rules") is not None else []
    for rule in rules:
        if rule not in _HOUSE_RULES:
            raise BadPosition(f"rules: {rule!r} is not one of {', '.join(_HOUSE_RULES)}")
    long_runs = "long_runs" in rules
    position = Position(
        hand=_cards(fields, "hand"),
        opened=_field(fields, "opened", bool),
        drawn=_field(fields, "drawn", bool),
        table=tuple(_meld(text, long_runs) for text in _field(fields, "table", list)),
        pile=_cards(fields, "pile"),
        long_runs=long_runs,
    )
    if not position.hand:
        raise BadPosition("hand: a player who is to move holds at least one card")
    laid = [card for meld in position.table for card in meld.cards]
    for card in Counter([*position.hand, *position.pile, *laid]) - _COPIES:
        name = "jokers" if card == JOKER else f"copies of {card}"
        raise BadPosition(f"the pack has only {_COPIES[card]} {name}")
    return position


def _read_object(line: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise BadPosition(f"not JSON in UTF-8: {error}") from error
    if not isinstance(fields, dict):
        raise BadPosition("a position is a JSON object")
    return fields


def _field(fields: Mapping[str, Any], name: str, kind: type[T]) -> T:
    if name not in fields:
        raise BadPosition(f"{name} is missing")
    value = fields[name]
    if not isinstance(value, kind):
        raise BadPosition(f"{name} must be {_JSON_NAMES[kind]}")
    return value


def _cards(fields: Mapping[str, Any], name: str) -> Cards:
    try:
        return read_cards(_field(fields, name, str))
    except IllegalMove as error:
        raise BadPosition(f"{name}: {error.details['text']!r} is not a card") from error


def _meld(text: object, long_runs: bool) -> Meld:
    if not isinstance(text, str):
        raise BadPosition("table must be a list of strings")
    try:
        meld, *others = read_meld(text).pieces(long_runs=long_runs)
    except IllegalMove as error:
        raise BadPosition(f"table: {text!r} is not a meld ({error.fault})") from error
    if others:
        raise BadPosition(f"table: {text!r} is longer than five cards, which needs long_runs")
    return meld
