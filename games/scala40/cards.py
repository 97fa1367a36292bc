"""Cards, the pack, and what a card costs when it is left in the hand."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

SUITS = ("C", "D", "H", "S")
RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE = 1
KING = 13


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        return "X" if self == JOKER else RANK_NAMES[self.rank - 1] + self.suit


Cards = tuple[Card, ...]

JOKER = Card(0, "")
DECK: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
# The shuffle starts from this order, so it is part of the record format.
PACK: Cards = DECK * 2 + (JOKER,) * 4
COPIES = Counter(PACK)


def card_points(card: Card) -> int:
    if card == JOKER:
        return 25
    return 11 if card.rank == ACE else min(card.rank, 10)


def hand_points(cards: Iterable[Card]) -> int:
    return sum(map(card_points, cards))


def without(cards: Cards, card: Card) -> Cards:
    """Remove one copy of a card."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
