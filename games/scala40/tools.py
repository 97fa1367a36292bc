"""The JSON-lines conversations behind `python -m games.scala40`."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from .bots import LEVELS
from .cards import COPIES, JOKER, PACK, Cards, hand_points
from .deal import HAND_SIZE
from .faults import IllegalMove
from .house_rules import HouseRule
from .json_input import BadInput, field, read_object, read_rules, typed
from .match import FEWEST_SEATS, MOST_SEATS
from .melds import Meld
from .notation import (
    DRAW,
    is_draw,
    read_cards,
    read_meld,
    read_steps,
    write_cards,
    write_move,
    write_table,
)
from .pairs import SEATS_IN_PAIRS
from .position import Mode, Opponent, Played, Position, Standing
from .solver.turns import best_turn
from .turn import Draft, judge

Fields = Mapping[str, Any]
Answer = dict[str, object]

_HIGHEST_SCORE = 10_000


def answer(line: bytes, tool: Callable[[Fields], Answer]) -> Answer:
    try:
        return tool(read_object(line))
    except BadInput as error:
        return {"ok": False, "error": "bad_position", "message": str(error)}
    except IllegalMove as refusal:
        return {"ok": False, "error": refusal.fault}


def judge_tool(fields: Fields) -> Answer:
    turn = judge(read_position(fields), field(fields, "move", str))
    return {
        "ok": True,
        "hand": write_cards(turn.hand),
        "table": write_table(turn.table),
        "opened": turn.opened,
        "closed": not turn.hand,
    }


def solve_tool(fields: Fields) -> Answer:
    position = _playable(read_position(fields))
    if not position.drawn:
        raise BadInput("drawn: solve takes a position after the draw")
    turn = best_turn(Draft.begin(position))
    assert turn
    return {"move": write_move(turn.steps), "left": hand_points(turn.hand)}


def play_tool(fields: Fields, level: str) -> Answer:
    return {"move": LEVELS[level](read_whole_position(fields))}


def review_tool(fields: Fields) -> Answer:
    # Here, so that the other tools run with nothing installed.
    from .judgement.review import review

    finding = review(read_whole_position(fields), field(fields, "move", str))
    return {"mark": finding and finding.mark, "better": finding and finding.better}


def read_whole_position(fields: Fields) -> Position:
    """With what only a choice of move depends on: the stock, the score and a partner."""
    position = _playable(read_position(fields))
    stock = None if fields.get("stock") is None else field(fields, "stock", int)
    if stock is not None and not 0 <= stock <= len(PACK):
        raise BadInput(f"stock: it holds from 0 to {len(PACK)} cards")
    match = None if fields.get("match") is None else _standing(field(fields, "match", dict))
    if match and position.others and len(match.points) < 1 + len(position.others):
        raise BadInput("match: points has a number for this seat and for each of others")
    if pairs := field(fields, "pairs", bool, False):
        _check_fits_pairs(position, match)
    return replace(position, stock=stock, match=match, pairs=pairs)


def _check_fits_pairs(position: Position, match: Standing | None) -> None:
    if len(position.others) != SEATS_IN_PAIRS - 1:
        raise BadInput("pairs: others lists three players, with the partner second")
    if match and any(of[:2] != of[2:] for of in (match.points, match.deals_won)):
        raise BadInput("match: in pairs, partners have the same points and deals_won")


def read_position(fields: Fields) -> Position:
    rules = read_rules(fields)
    long_runs = HouseRule.LONG_RUNS in rules
    position = Position(
        hand=_cards(fields, "hand"),
        opened=field(fields, "opened", bool),
        drawn=field(fields, "drawn", bool),
        table=tuple(_meld(text, long_runs) for text in field(fields, "table", list)),
        pile=_cards(fields, "pile"),
        rules=rules,
        others=tuple(map(_opponent, field(fields, "others", list, []))),
        history=tuple(map(_played, field(fields, "history", list, []))),
    )
    if not position.hand:
        raise BadInput("hand: a player who is to move holds at least one card")
    laid = [card for meld in position.table for card in meld.cards]
    for card in Counter([*position.hand, *position.pile, *laid]) - COPIES:
        name = "jokers" if card == JOKER else f"copies of {card}"
        raise BadInput(f"the pack has only {COPIES[card]} {name}")
    return position


def _playable(position: Position) -> Position:
    # The search grows exponentially with the hand, and no deal gives a larger one.
    if len(position.hand) > HAND_SIZE + 1:
        raise BadInput(f"hand: a player holds at most {HAND_SIZE + 1} cards")
    if position.drawn and len(position.hand) == 1 and not position.may_close:
        raise BadInput("hand: nobody is down to one card on their first turn")
    return position


def _cards(fields: Fields, name: str) -> Cards:
    try:
        return read_cards(field(fields, name, str))
    except IllegalMove as error:
        raise BadInput(f"{name}: {error.details['text']!r} is not a card") from error


def _meld(text: object, long_runs: bool) -> Meld:
    try:
        meld, *others = read_meld(typed(text, "each meld of table", str)).pieces(
            long_runs=long_runs
        )
    except IllegalMove as error:
        raise BadInput(f"table: {text!r} is not a meld ({error.fault})") from error
    if others:
        raise BadInput(f"table: {text!r} is longer than five cards, which needs long_runs")
    return meld


def _standing(match: Fields) -> Standing:
    if (mode := field(match, "mode", str)) not in list(Mode):
        raise BadInput(f"match: mode is one of {', '.join(Mode)}")
    if not 0 < (target := field(match, "target", int)) <= _HIGHEST_SCORE:
        raise BadInput(f"match: target is from 1 to {_HIGHEST_SCORE}")
    points = _scores(match, "points")
    deals_won = _scores(match, "deals_won") if "deals_won" in match else (0,) * len(points)
    if len(deals_won) != len(points):
        raise BadInput("match: points and deals_won have one number for each seat")
    if mode == Mode.POINTS:
        still_in = [seat for seat, paid in enumerate(points) if paid < target]
        if len(still_in) < FEWEST_SEATS or still_in[0]:
            raise BadInput("match: this seat and at least one other are below the target")
        points, deals_won = (tuple(of[seat] for seat in still_in) for of in (points, deals_won))
    return Standing(Mode(mode), target, points, deals_won)


def _scores(match: Fields, name: str) -> tuple[int, ...]:
    scores = tuple(typed(score, f"each of {name}", int) for score in field(match, name, list))
    if not FEWEST_SEATS <= len(scores) <= MOST_SEATS:
        raise BadInput(f"match: {name} has from {FEWEST_SEATS} to {MOST_SEATS} numbers")
    if not all(0 <= score <= _HIGHEST_SCORE for score in scores):
        raise BadInput(f"match: each of {name} is from 0 to {_HIGHEST_SCORE}")
    return scores


def _opponent(value: object) -> Opponent:
    other = typed(value, "each of others", dict)
    if (cards := field(other, "cards", int)) not in range(1, HAND_SIZE + 2):
        raise BadInput(f"others: a player holds from 1 to {HAND_SIZE + 1} cards")
    return Opponent(cards, field(other, "opened", bool))


def _played(value: object) -> Played:
    match value:
        case [int(seat), str(move)] if move.strip():
            try:
                return Played(seat, DRAW if is_draw(move) else write_move(read_steps(move)))
            except IllegalMove as error:
                raise BadInput(f"history: {move!r} is not a move") from error
    raise BadInput("history: each entry is a seat and a move")
