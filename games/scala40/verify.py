"""Checking a game record from its seed onward, in the order in which things happened."""

import re
from collections.abc import Mapping
from typing import Any

from . import record
from .faults import IllegalMove
from .json_input import BadInput, field, read_object, read_rules, typed
from .match import FEWEST_SEATS, MOST_SEATS, Match, Mode, Terms
from .pairs import SEATS_IN_PAIRS, SIDES, with_partners_opposite
from .shuffle import EMPTY_CUT, Chance, digest

Fields = Mapping[str, Any]


class Mismatch(Exception):
    """The message names the first thing that is not as it should be."""


def check(data: bytes) -> str:
    """Raises `BadInput` or `Mismatch`; otherwise says what was checked."""
    fields = read_object(data)
    if fields.get("format") != record.FORMAT:
        raise BadInput(f"format must be {record.FORMAT!r}")
    if field(fields, "version", int) not in (record.VERSION, record.PAIRS_VERSION):
        known = f"{record.VERSION} and {record.PAIRS_VERSION}"
        raise BadInput(f"it is version {fields['version']}, and this program reads {known}")
    players, deals = _objects(fields, "players"), _objects(fields, "deals")
    terms = _terms(fields, len(players))
    match = Match.start(terms, _chance(fields, players, terms))
    _check_deal(match, deals)
    log = _objects(fields, "log")
    for number, written in enumerate(log, start=1):
        before, match = match, _replay(match, written, f"log entry {number}")
        if match.deal.number != before.deal.number:
            _check_deal(match, deals)
    void = field(fields, "void", bool)
    if not (match.is_over or void):
        raise Mismatch("the log ends before the match does")
    if len(deals) != match.deal.number:
        raise Mismatch(f"the record lists {len(deals)} deals and the log plays {match.deal.number}")
    for seat, player in enumerate(players):
        _compare(
            player, record.score_fields(match, seat, void=void), f"the score of {player['name']!r}"
        )
    scores = f"the scores of the pairs, {_pairs(players)}" if terms.pairs else "the scores"
    return f"Verified: the commitment, the shuffles, {len(log)} log entries and {scores}."


def _pairs(players: list[dict[str, Any]]) -> str:
    names = [repr(player["name"]) for player in players]
    return " against ".join(" and ".join(names[side::2]) for side in SIDES)


def _objects(fields: Fields, name: str) -> list[dict[str, Any]]:
    return [typed(item, f"each of {name}", dict) for item in field(fields, name, list)]


def _hex(fields: Fields, name: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", text := field(fields, name, str)):
        raise BadInput(f"{name} must be 64 hexadecimal digits")
    return text


def _terms(fields: Fields, seats: int) -> Terms:
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise BadInput(f"players must list from {FEWEST_SEATS} to {MOST_SEATS}")
    if (mode := field(fields, "mode", str)) not in list(Mode):
        raise BadInput(f"mode must be one of {', '.join(Mode)}")
    pairs = field(fields, "pairs", bool, False)
    if pairs != (fields["version"] == record.PAIRS_VERSION):
        raise BadInput(f"pairs is true in version {record.PAIRS_VERSION}, and only there")
    if pairs and seats != SEATS_IN_PAIRS:
        raise BadInput(f"players must list {SEATS_IN_PAIRS} for a match in pairs")
    return Terms(seats, Mode(mode), field(fields, "target", int), read_rules(fields), pairs)


def _chance(fields: Fields, players: list[dict[str, Any]], terms: Terms) -> Chance:
    seed, cuts = _hex(fields, "seed"), _objects(fields, "cuts")
    if digest(seed) != _hex(fields, "commitment"):
        raise Mismatch("the seed does not match the commitment")
    chance = Chance.of(seed, [_hex(cut, "hash") for cut in cuts])
    if chance.key != _hex(fields, "key"):
        raise Mismatch("the cuts, with the seed, do not give the key")
    if (seating := field(fields, "seating", str)) not in ("drawn", "arranged"):
        raise BadInput("seating must be drawn or arranged")
    seated = chance.shuffled(cuts, "seating") if seating == "drawn" else cuts
    if terms.pairs:
        if sorted(field(cut, "side", int) for cut in cuts) != sorted(2 * SIDES):
            raise BadInput("side must be 0 in two of the cuts, and 1 in the other two")
        seated = with_partners_opposite(seated, lambda cut: int(cut["side"]))
    if [field(cut, "name", str) for cut in seated] != [field(p, "name", str) for p in players]:
        raise Mismatch("the seating does not follow from the seed and the cuts")
    for cut, player in zip(seated, players, strict=True):
        if field(player, "bot", bool) and cut["hash"] != EMPTY_CUT:
            raise Mismatch(f"the cut of {player['name']!r}, a bot, is not empty")
    return chance


def _check_deal(match: Match, deals: list[dict[str, Any]]) -> None:
    number = match.deal.number
    if number > len(deals):
        raise Mismatch(f"deal {number} is missing")
    _compare(
        deals[number - 1],
        record.deal_fields(match.deal, match.terms.seats),
        f"the shuffle of deal {number}",
    )


def _replay(match: Match, written: Fields, name: str) -> Match:
    entry = record.Entry(
        field(written, "kind", str), written.get("seat"), field(written, "move", str)
    )
    if entry.kind not in record.KINDS:
        raise BadInput(f"{name}: kind must be one of {', '.join(record.KINDS)}")
    if entry.seat is not None:
        typed(entry.seat, f"{name}: seat", int)
    if fault := _out_of_order(match, entry):
        raise Mismatch(f"{name} {fault}")
    try:
        now = record.after(match, entry)
    except IllegalMove as refusal:
        raise Mismatch(
            f"{name}, the move {entry.move!r}, is illegal ({refusal.fault})"
        ) from refusal
    _compare(written, record.entry_fields(entry, match, now), f"{name}, the move {entry.move!r}")
    return now


def _out_of_order(match: Match, entry: record.Entry) -> str | None:
    if entry.kind == "ruling":
        words = entry.move.split()
        are_numbers = all(word in tuple("123456") for word in words)
        is_sound = are_numbers and match.terms.could_end_in(list(map(int, words)))
        return None if is_sound else "is not a set of places"
    if match.is_over:
        return "comes after the end of the match"
    if entry.kind in record.MOVES and entry.seat != match.turn:
        return f"is made by seat {entry.seat} in the turn of seat {match.turn}"
    if entry.kind in record.DEPARTURES and entry.seat not in match.still_in:
        return "is made by someone who is not in the match"
    return None


def _compare(written: Fields, derived: Fields, subject: str) -> None:
    for name, value in derived.items():
        if written.get(name) != value:
            raise Mismatch(f"{subject}: {name} is {written.get(name)!r} and should be {value!r}")
