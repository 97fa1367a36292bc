"""The steps that are open to a draft. Each is found by trying it, so no rule is repeated here."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from .cards import ACE, JOKER, KING, SUITS, Card, Cards
from .faults import IllegalMove
from .melds import Slot
from .steps import Attach, Discard, Lay, Step, Swap
from .turn import Draft


def objection(draft: Draft, step: Step) -> IllegalMove | None:
    """Why a step is refused, if it is."""
    try:
        # Every card of a hand is tried as a discard, and the draft that would follow is not needed.
        if isinstance(step, Discard) and not draft.has_discarded:
            draft.check_discard(step.card)
        else:
            draft.then(step)
    except IllegalMove as refusal:
        return refusal
    return None


def discards(draft: Draft) -> Cards:
    return tuple(card for card in dict.fromkeys(draft.hand) if not objection(draft, Discard(card)))


def places(draft: Draft, card: Card) -> list[Attach | Swap]:
    """The ways to put one card on a meld."""
    return [step for step in _conceivable_places(draft, card) if not objection(draft, step)]


def lays(draft: Draft, cards: Cards) -> list[Lay]:
    """The melds that exactly these cards can make: one for each meaning of their jokers."""
    naturals = [card for card in cards if card != JOKER]
    jokers = len(cards) - len(naturals)
    if not naturals or jokers > draft.hand.count(JOKER):
        return []
    found: dict[Lay, None] = {}
    for kin in _kin(naturals[0]):
        for faces in combinations(kin, jokers):
            slots = (*map(Slot, naturals), *(Slot(face, is_joker=True) for face in faces))
            if not objection(draft, Lay(slots)):
                written = draft.then(Lay(slots)).steps[-1]
                assert isinstance(written, Lay)
                found[written] = None
    return list(found)


def _kin(card: Card) -> Iterable[list[Card]]:
    """The cards that could share a run with this one, and those that could share a set."""
    yield [Card(rank, card.suit) for rank in (*range(ACE + 1, KING + 1), ACE)]
    yield [Card(card.rank, suit) for suit in SUITS]


def _conceivable_places(draft: Draft, card: Card) -> Iterator[Attach | Swap]:
    for number, meld in enumerate(draft.table, start=1):
        if card != JOKER and card not in meld.accepts:
            continue
        if card == meld.declared:
            yield Swap(card, number)
        for face in dict.fromkeys(meld.open_faces):
            if card in (face, JOKER):
                yield Attach(Slot(face, is_joker=card == JOKER), number)
