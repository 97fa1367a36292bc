"""Finding melds in a hand: every single one, and the best that can be laid together."""

from collections.abc import Iterator
from itertools import combinations

from .cards import ACE, JOKER, SUITS, Card, Cards, without
from .melds import HIGH_ACE, LONGEST_RUN, SHORTEST_MELD, Meld, Slot, run_card


def melds_in(hand: Cards) -> list[Meld]:
    """Every meld that needs no split. Longer runs are these laid end to end."""
    held = set(hand)
    melds = []
    for faces in _SHAPES:
        missing = [face for face in faces if face not in held]
        if not missing:
            melds.append(Meld(tuple(map(Slot, faces))))
        if JOKER in held and len(missing) <= 1:
            melds += [
                Meld(tuple(Slot(face, is_joker=face == wild) for face in faces))
                for wild in missing or faces
            ]
    return melds


def layouts(hand: Cards) -> dict[Cards, tuple[Meld, ...]]:
    """For each remainder that laying melds can leave, the dearest melds that leave it."""
    melds = melds_in(hand)
    best: dict[Cards, tuple[Meld, ...]] = {tuple(sorted(hand)): ()}
    # Longer remainders first: by then every way to reach one is known.
    for size in range(len(hand), SHORTEST_MELD - 1, -1):
        for rest in [rest for rest in best if len(rest) == size]:
            for meld in melds:
                left = _after(rest, meld)
                laid = (*best[rest], meld)
                if left is not None and total(laid) > total(best.get(left, ())):
                    best[left] = laid
    return best


def total(melds: tuple[Meld, ...]) -> int:
    return sum(meld.points for meld in melds)


def _after(hand: Cards, meld: Meld) -> Cards | None:
    for card in meld.cards:
        if card not in hand:
            return None
        hand = without(hand, card)
    return hand


def _shapes() -> Iterator[Cards]:
    for rank in range(ACE, HIGH_ACE):
        for size in (SHORTEST_MELD, len(SUITS)):
            yield from combinations([Card(rank, suit) for suit in SUITS], size)
    for suit in SUITS:
        for size in range(SHORTEST_MELD, LONGEST_RUN + 1):
            for low in range(ACE, HIGH_ACE - size + 2):
                yield tuple(run_card(height, suit) for height in range(low, low + size))


_SHAPES = tuple(_shapes())
