"""Lays all it can at once, keeps pairs and throws its dearest loose card."""

from ..cards import ACE, JOKER, KING, Card, card_points, hand_points, without
from ..choices import discards
from ..notation import DRAW, write_move
from ..position import Position
from ..solver.plays import melds_in
from ..solver.search import Ending, endings
from ..solver.turns import QUICK_BREADTH, best_turn, play_out, starts
from ..steps import Discard
from ..turn import Draft


def choose_move(position: Position) -> str:
    for draft in starts(position):
        turn = _greedy_turn(draft) if draft.has_drawn else best_turn(draft, breadth=QUICK_BREADTH)
        if turn:
            return write_move(turn.steps)
    return DRAW


def _greedy_turn(draft: Draft) -> Draft | None:
    options = [
        ending
        for ending in endings(draft, breadth=QUICK_BREADTH)
        if draft.discardable(ending.left, ending.accepted)
        # Even where a taken card may be kept, it takes only what it can play.
        if not draft.taken or ending.left.count(draft.taken) < draft.hand.count(draft.taken)
    ]
    if not options:
        return None
    best = min(options, key=_burden)
    return throw_a_card(play_out(best.start, best.plays))


def _burden(ending: Ending) -> tuple[int, ...]:
    """A joker goes down to close or to carry other cards, never just to be rid of it."""
    naturals = [card for card in ending.left if card != JOKER]
    return len(ending.left) > 1, len(naturals), -len(ending.left), hand_points(naturals)


def throw_a_card(draft: Draft) -> Draft:
    return draft.then(Discard(min(discards(draft), key=lambda card: _worth_keeping(card, draft))))


def _worth_keeping(card: Card, draft: Draft) -> tuple[int, int]:
    """Higher for a card that is in a meld, or nearer to one. Before opening, high cards help."""
    naturals = tuple(other for other in draft.hand if other != JOKER)
    if card == JOKER:
        return len(draft.hand), 0
    others = set(without(naturals, card))
    if card in others:
        promise = 0
    elif any(card in meld.cards for meld in melds_in(naturals)):
        promise = 3
    else:
        promise = min(2, sum(_go_together(card, other) for other in others))
    wants_points = promise and not draft.opened
    return promise, card_points(card) if wants_points else -card_points(card)


def _go_together(card: Card, other: Card) -> bool:
    if card.suit != other.suit:
        return card.rank == other.rank
    low, high = sorted((card.rank, other.rank))
    return high - low <= 2 or (low == ACE and high >= KING - 1)
