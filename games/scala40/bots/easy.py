"""Plays as a beginner does: it overlooks discards, swaps and some of what it could attach."""

from random import Random

from ..cards import hand_points
from ..choices import discards
from ..notation import DRAW, write_move
from ..position import Position
from ..solver.search import endings
from ..solver.turns import QUICK_BREADTH, play_out
from ..steps import Discard
from ..turn import Draft
from . import medium

_NOTICES_THE_DISCARD = 0.3
_NOTICES_AN_ATTACH = 0.6
_THROWS_WITH_CARE = 0.6


def choose_move(position: Position) -> str:
    # The same position gives the same slip, so a retried task plays the same move.
    whim = Random(f"{position.hand} {position.pile}")
    if not position.drawn:
        return medium.choose_move(position) if whim.random() < _NOTICES_THE_DISCARD else DRAW
    draft = Draft.begin(position)
    options = [
        ending
        for ending in endings(draft, breadth=QUICK_BREADTH)
        if draft.discardable(ending.left, ending.accepted)
        if not any(play.swaps for play in ending.plays)
    ]
    best = min(options, key=lambda ending: hand_points(ending.left))
    seen = [play for play in best.plays if not play.origin or whim.random() < _NOTICES_AN_ATTACH]
    draft = play_out(best.start, seen)
    if whim.random() < _THROWS_WITH_CARE:
        return write_move(medium.throw_a_card(draft).steps)
    return write_move(draft.then(Discard(whim.choice(discards(draft)))).steps)
