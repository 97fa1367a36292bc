"""Sets of cards as integers, so that "which cards would make a meld" is a few shifts.

Each suit has sixteen bits, and a card is the bit of its rank. Bit 0 of each suit is a joker.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..cards import ACE, DECK, JOKER, KING, SUITS, Card, card_points

_SUIT_BITS = 16
_ONE_SUIT = (1 << _SUIT_BITS) - 1
_EVERY_SUIT = sum(1 << _SUIT_BITS * index for index in range(len(SUITS)))

BIT = {card: 1 << _SUIT_BITS * SUITS.index(card.suit) + card.rank for card in DECK}
NATURALS = sum(BIT.values())
JOKERS = _EVERY_SUIT
_ACES = _EVERY_SUIT << ACE
_POINTS = {bit: card_points(card) for card, bit in BIT.items()}


class Copies(NamedTuple):
    """Cards that are there at least once, those that are there twice, and the jokers."""

    once: int
    twice: int
    jokers: int


class Links(NamedTuple):
    """What some cards are waiting for."""

    # Cards that make a meld with two of them, and a run with three.
    meld: int
    long_run: int
    # Cards next to one of them in its suit, and those that could share any meld with one.
    adjacent: int
    near: int


def mask_of(cards: Iterable[Card]) -> int:
    return sum({BIT[card] for card in cards if card != JOKER})


def copies_of(cards: Iterable[Card]) -> Copies:
    once = twice = jokers = 0
    for card in cards:
        if bit := BIT.get(card):
            once, twice = once | bit, twice | once & bit
        else:
            jokers += 1
    return Copies(once, twice, jokers)


def some_jokers(count: int) -> int:
    return JOKERS & (1 << _SUIT_BITS * count) - 1


@lru_cache(maxsize=1 << 14)
def links(cards: int) -> Links:
    wide = cards | (cards & _ACES) << KING
    up, down, up2, down2 = wide << 1, wide >> 1, wide << 2, wide >> 2
    runs = up & up2 | down & down2 | up & down
    long_runs = up & up2 & (wide << 3 | down) | down & down2 & (wide >> 3 | up)
    clubs, diamonds, hearts, spades = (cards >> _SUIT_BITS * n & _ONE_SUIT for n in range(4))
    sets = kin = 0
    for suit, (a, b, c) in enumerate(
        (
            (diamonds, hearts, spades),
            (clubs, hearts, spades),
            (clubs, diamonds, spades),
            (clubs, diamonds, hearts),
        )
    ):
        sets |= (a & b | a & c | b & c) << _SUIT_BITS * suit
        kin |= (a | b | c) << _SUIT_BITS * suit
    adjacent = _narrow(up | down)
    return Links(
        _narrow(runs) | sets, _narrow(long_runs), adjacent, adjacent | _narrow(up2 | down2) | kin
    )


def _narrow(wide: int) -> int:
    """A high ace is the same card as a low one."""
    return (wide | wide >> KING & _ACES) & NATURALS


@lru_cache(maxsize=1 << 14)
def points_of(cards: int) -> tuple[int, ...]:
    """Each card's, dearest first."""
    points = []
    while cards:
        points.append(_POINTS[cards & -cards])
        cards &= cards - 1
    return tuple(sorted(points, reverse=True))


@lru_cache(maxsize=64)
def worth_at_least(points: int) -> int:
    return sum(bit for bit, worth in _POINTS.items() if worth >= points)
