"""Play that does not look ahead: the obvious turn, and the odds of one made at random."""

from collections.abc import Callable, Iterator
from math import inf

from ..cards import JOKER, card_points
from ..choices import discards, places
from ..position import Position
from ..solver.plays import melds_in
from ..steps import Attach, Discard, Lay, Step
from ..turn import Draft

_MOST_DRAFTS = 400


class TooManyWays(Exception):
    """The odds would take too long to count."""


def obvious_turns(position: Position) -> Iterator[Draft]:
    """Lay the meld worth most until none is left, swap and attach what fits, throw the dearest.

    There is one for each way of choosing between steps that look equally good.
    """
    waiting, seen = [Draft.begin(position)], set()
    while waiting:
        options = _next_drafts(draft := waiting.pop())
        if not options:
            yield _ended(draft)
        most = max(map(_appeal, options), default=None)
        for after in options:
            if _appeal(after) == most and _key(after) not in seen:
                seen.add(_key(after))
                waiting.append(after)


def odds_against(position: Position, is_right: Callable[[Draft], bool]) -> float:
    """One turn in how many is right, if each step is picked at random until none is left."""
    known: dict[tuple[object, ...], float] = {}

    def chance(draft: Draft) -> float:
        if (key := _key(draft)) not in known:
            if len(known) > _MOST_DRAFTS:
                raise TooManyWays
            chances = list(map(chance, _next_drafts(draft))) or [is_right(_ended(draft))]
            known[key] = sum(chances) / len(chances)
        return known[key]

    found = chance(Draft.begin(position))
    return 1 / found if found else inf


def _key(draft: Draft) -> tuple[object, ...]:
    return (*sorted(draft.hand), *sorted(map(str, draft.table)))


def _next_drafts(draft: Draft) -> list[Draft]:
    """One more step that keeps a card to discard. A joker is attached only as a last resort."""
    steps: list[Step] = [Lay(meld.slots) for meld in melds_in(draft.hand)]
    naturals = [card for card in dict.fromkeys(draft.hand) if card != JOKER]
    steps += [step for card in naturals if draft.opened for step in places(draft, card)]
    found = [after for after in map(draft.then, steps) if after.hand]
    if found or JOKER not in draft.hand:
        return found
    return [after for after in map(draft.then, places(draft, JOKER)) if after.hand]


def _appeal(after: Draft) -> tuple[int, int]:
    match after.steps[-1]:
        case Lay():
            return 2, after.laid_points
        case Attach(slot):
            return 0, card_points(slot.card)
    return 1, 0


def _ended(draft: Draft) -> Draft:
    """Melds that fall short of the 40 go back to the hand."""
    draft = draft if draft.opened else Draft.begin(draft.start)
    return draft.then(Discard(max(discards(draft), key=card_points)))
