"""Choosing among a turn's endings, and writing the choice as steps."""

from collections.abc import Iterable, Iterator, Sequence

from ..cards import JOKER, Card, card_points, hand_points
from ..melds import Meld
from ..position import Position
from ..steps import Attach, Discard, Lay, Swap, Take
from ..turn import Draft
from .plays import Play
from .search import Ending, Search

# Enough for any hand seen in play, and small enough that no hand takes long.
QUICK_BREADTH = 1500
_GLANCES = (200, 5000)


def best_turn(draft: Draft, *, breadth: int | None = None) -> Draft | None:
    """The whole turn that leaves the fewest points, if the draft can be finished at all."""
    # The hands with most to search are those that can close, and a narrow search finds that.
    has_jokers = JOKER in draft.hand or any(meld.declared in draft.hand for meld in draft.table)
    for glance in _GLANCES if breadth is None and has_jokers and len(draft.hand) > 9 else ():
        turn = _best_of(draft, search := Search(glance))
        if search.is_exact or (turn and not turn.hand):
            return turn
    return _best_of(draft, Search(breadth))


def _best_of(draft: Draft, search: Search) -> Draft | None:
    best: tuple[Ending, Card | None] | None = None
    fewest = 0
    for ending in search.endings(draft):
        if not draft.has_drawn:
            if not ending.left and draft.may_skip_the_draw and draft.start.may_close:
                return play_out(ending.start, ending.plays)
        elif allowed := draft.discardable(ending.left, ending.accepted):
            discard = max(allowed, key=card_points)
            left = hand_points(ending.left) - card_points(discard)
            if best is None or left < fewest:
                best, fewest = (ending, discard), left
            if left == 0:
                break
    return play_out(best[0].start, best[0].plays, best[1]) if best else None


def starts(position: Position) -> Iterator[Draft]:
    """The ways in which a turn can begin, other than with a draw."""
    draft = Draft.begin(position)
    yield draft
    may_take = not (position.drawn or position.must_draw or position.must_open_before_taking)
    if position.pile and may_take:
        yield draft.then(Take(position.pile[-1]))


def play_out(draft: Draft, plays: Iterable[Play], discard: Card | None = None) -> Draft:
    """Make the plays through the rules, in an order that has each joker in hand when it is due."""
    plays = list(plays)
    for play in plays:
        if play.swaps and play.origin and play.origin.declared:
            draft = draft.then(Swap(play.origin.declared, draft.table.index(play.origin) + 1))
    for play in plays:
        if not play.origin:
            draft = draft.then(Lay(play.result[0].slots))
    for meld, slot in (attach for play in plays for attach in play.attaches):
        draft = draft.then(Attach(slot, draft.table.index(meld) + 1))
    return draft.then(Discard(discard)) if discard else draft


def table_after(draft: Draft, plays: Sequence[Play]) -> list[Meld]:
    """The melds that the plays leave, in no order and without the cost of making them."""
    reworked = {play.origin for play in plays}
    untouched = [meld for meld in draft.table if meld not in reworked]
    return untouched + [meld for play in plays for meld in play.result]
