"""The computer player. It lays all it can, keeps pairs and throws its dearest loose card."""

from collections.abc import Iterator
from contextlib import suppress

from .cards import ACE, JOKER, KING, Card, Cards, card_points, hand_points, without
from .choices import discards, places
from .faults import IllegalMove
from .meld_search import layouts, melds_in, total
from .notation import DRAW, write_move
from .position import Position
from .steps import Attach, Discard, Lay, Swap, Take
from .turn import OPENING_POINTS, Draft

# Attaching is tried after only the most promising layouts, which bounds the thinking time.
_LAYOUTS_TRIED = 12


def choose_move(position: Position) -> str:
    """A legal move. A position holds one seat's view, so there is nothing hidden to look at."""
    draft = Draft.begin(position)
    turns = list(_turns(draft))
    if not position.drawn and position.pile:
        turns += _turns(draft.then(Take(position.pile[-1])))
    if not turns:
        return DRAW
    return write_move(min(turns, key=lambda turn: _burden(turn.hand)).steps)


def _burden(hand: Cards) -> tuple[int, int]:
    return len(hand), hand_points(hand)


def _turns(draft: Draft) -> Iterator[Draft]:
    """Complete turns. Without a draw or a take there is one only if the whole hand goes down."""
    for laid in _layouts(draft):
        for played in (laid, _attach_all(_lay_freed_jokers(_swap_all(laid)))):
            with suppress(IllegalMove):
                yield _finish(played)


def _layouts(draft: Draft) -> Iterator[Draft]:
    """The draft as it is, and with each of the best sets of new melds."""
    yield draft
    needed = 1 if draft.opened else OPENING_POINTS
    options = layouts(draft.hand)
    remainders = [
        rest
        for rest, melds in options.items()
        if total(melds) >= needed and (rest or not draft.has_drawn)
        if draft.opened or not draft.owed or rest.count(draft.owed) < draft.hand.count(draft.owed)
    ]
    for rest in sorted(remainders, key=_burden)[:_LAYOUTS_TRIED]:
        laid = draft
        for meld in options[rest]:
            laid = laid.then(Lay(meld.slots))
        yield laid


def _swap_all(draft: Draft) -> Draft:
    for card in draft.hand:
        swaps = [step for step in places(draft, card) if isinstance(step, Swap)]
        if swaps:
            draft = draft.then(swaps[0])
    return draft


def _lay_freed_jokers(draft: Draft) -> Draft:
    if not draft.opened or JOKER not in draft.hand:
        return draft
    return min(_layouts(draft), key=lambda laid: _burden(laid.hand))


def _attach_all(draft: Draft) -> Draft:
    """Attach while a card is left to discard. Jokers go last, and only to close."""
    keep = int(draft.has_drawn)
    while len(draft.hand) > keep:
        closing = len(draft.hand) - draft.hand.count(JOKER) <= keep
        cards = [card for card in draft.hand if closing or card != JOKER or card == draft.owed]
        cards.sort(key=lambda card: (card != draft.owed, -card_points(card)))
        steps = (step for card in cards for step in places(draft, card) if isinstance(step, Attach))
        step = next(steps, None)
        if step is None:
            break
        draft = draft.then(step)
    return draft


def _finish(draft: Draft) -> Draft:
    allowed = discards(draft)
    if allowed:
        return draft.then(Discard(min(allowed, key=lambda card: _worth_keeping(card, draft))))
    draft.check_complete()
    return draft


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
