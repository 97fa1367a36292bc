"""How many more turns a hand needs to close, looking one unseen card ahead.

A hand is judged by its loose cards: those that no meld and no attach could take. Closing needs a
card to discard, so a pair on its own is a trap: the card that completes it leaves nothing to throw.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..cards import ACE, JOKER, KING, Card, Cards
from ..melds import accepted_by
from .reading import PARTNERS, Reading, completing_pairs

# A card that completes a meld can come from the discard pile as well as from the stock.
_PILE_BONUS = 0.8
# How far a hand drifts toward the usual one in a turn that brings it nothing.
_DRIFT = 0.3
# The usual number of unseen cards that complete a meld, for each loose card held.
_OUTS_PER_LOOSE_CARD = 1.5
# The share of cards that melds still to be laid will add to those that can be attached.
_FUTURE_PLACES = 0.05
_MOST_LOOSE_CARDS = 30


class Layout(NamedTuple):
    """One way to arrange a hand."""

    loose: Cards
    # The cards that its melds, and the table, would accept.
    accepted: frozenset[Card]


class Outlook:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        table = reading.position.table
        self._on_the_table = accepted_by(table)
        self._frees_a_joker = {meld.declared for meld in table if meld.declared}

    def turns_to_close(self, layouts: Sequence[Layout]) -> float:
        """For one hand, which can be rearranged among these layouts once the next card is seen."""
        reading = self._reading
        tidiest = min(layouts, key=lambda layout: len(layout.loose))
        loose = len(tidiest.loose)
        usual = _usual_turns(round(reading.share(tidiest.accepted | {JOKER}), 2))
        after: dict[Card, float] = {}
        for layout in layouts:
            for card, left in _outs(layout).items():
                after[card] = min(after.get(card, usual[loose]), usual[left])
        for card in self._frees_a_joker:
            after[card] = min(after.get(card, usual[loose]), after[JOKER])
        chance = gain = 0.0
        for card, turns in after.items():
            if turns < usual[loose]:
                can_be_thrown = card != JOKER and card not in self._on_the_table
                share = reading.live[card] / reading.unseen
                if can_be_thrown:
                    share *= 1 + _PILE_BONUS
                chance, gain = chance + share, gain + share * turns
        if chance > 1:
            chance, gain = 1, gain / chance
        idle = 1 - chance
        return (1 + gain + idle * _DRIFT * usual[loose]) / (1 - idle * (1 - _DRIFT))


@lru_cache(maxsize=128)
def _usual_turns(attachable: float) -> list[float]:
    """By the number of loose cards. An attach sheds one of them, and a new meld three."""
    attach = attachable + _FUTURE_PLACES
    turns = [0.0]
    for loose in range(1, _MOST_LOOSE_CARDS):
        meld = 0 if loose < 3 else _OUTS_PER_LOOSE_CARD * loose * (1 + _PILE_BONUS) / 75
        turns.append((1 + attach * turns[-1] + meld * turns[max(0, loose - 3)]) / (attach + meld))
    return turns


def _outs(layout: Layout) -> dict[Card, int]:
    """For each card that could be played if it came, the loose cards left after the discard."""
    held = set(layout.loose)
    outs = {
        card: max(0, len(layout.loose) - 1 - _run_through(card, held)) for card in layout.accepted
    }
    for card, left in _melding_outs(layout.loose).items():
        outs[card] = min(left, outs.get(card, left))
    return outs


@lru_cache(maxsize=4096)
def _melding_outs(loose: Cards) -> dict[Card, int]:
    held = set(loose)
    outs = {JOKER: max(0, len(loose) - 1)}
    if len(loose) < 3:
        return outs
    for card in set[Card]().union(*(PARTNERS[other] for other in held - {JOKER})):
        if any(a in held and b in held for a, b in completing_pairs(card)):
            outs[card] = max(0, len(loose) - 1 - max(2, _run_through(card, held)))
            outs[JOKER] = len(loose) - 3
        elif JOKER in held:
            outs[card] = len(loose) - 3
    return outs


def _run_through(card: Card, held: set[Card]) -> int:
    """How many held cards this one would join up in its suit."""
    count = 0
    for step in (-1, 1):
        rank = card.rank + step
        while ACE <= rank <= KING + 1 and Card(ACE if rank > KING else rank, card.suit) in held:
            count, rank = count + 1, rank + step
    return count
