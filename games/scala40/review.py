"""What the solver can prove was missed. Each finding comes with the legal move that shows it."""

from enum import StrEnum
from typing import NamedTuple

from .notation import is_draw, write_move
from .position import Position
from .solver.turns import QUICK_BREADTH, best_turn, starts
from .turn import Draft, judge


class Miss(StrEnum):
    CLOSE = "close"
    OPENING = "opening"
    TAKE_TO_CLOSE = "take_to_close"
    TAKE_TO_OPEN = "take_to_open"


class Finding(NamedTuple):
    miss: Miss
    better: str


def review(position: Position, move: str) -> Finding | None:
    played = Draft.begin(position) if is_draw(move) else judge(position, move)
    if not played.hand:
        return None
    turns = list(filter(None, (best_turn(d, breadth=QUICK_BREADTH) for d in starts(position))))
    for turn in turns:
        if not turn.hand:
            return Finding(Miss.TAKE_TO_CLOSE if turn.taken else Miss.CLOSE, write_move(turn.steps))
    for turn in turns:
        if turn.opened and not played.opened:
            return Finding(
                Miss.TAKE_TO_OPEN if turn.taken else Miss.OPENING, write_move(turn.steps)
            )
    return None
