"""The pieces that a turn is put together from: new melds, and ways to grow a meld on the table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..cards import ACE, DECK, JOKER, SUITS, Card, Cards
from ..faults import IllegalMove
from ..melds import HIGH_ACE, LONGEST_RUN, SHORTEST_MELD, Meld, Slot, run_card

_FIELD_BITS = 4
_GUARD_BIT = 8


class Packing:
    """A hand as one integer, so that taking cards out of it is a single subtraction.

    Each distinct card has four bits: its count, under a guard bit that an overdraft clears. Above
    all the counts, one more bit for each card says that the table has a place for it.
    """

    def __init__(self, hand: Cards, jokers: int) -> None:
        counts = {**Counter(hand), JOKER: jokers}
        self.unit = {card: 1 << _FIELD_BITS * index for index, card in enumerate(counts)}
        self.shift = _FIELD_BITS * len(counts)
        self.guards = _GUARD_BIT * sum(self.unit.values())
        self.naturals = sum(self.unit.values()) - self.unit[JOKER]
        self.whole = self.guards + sum(self.unit[card] * count for card, count in counts.items())

    def holds(self, state: int) -> bool:
        return state & self.guards == self.guards

    def count(self, state: int, card: Card) -> int:
        return state // self.unit[card] & 7

    def cards(self, state: int) -> Cards:
        return tuple(c for c, unit in self.unit.items() for _ in range(state // unit & 7))

    def places(self, meld: Meld) -> int:
        return sum(self.unit.get(card, 0) for card in meld.accepts) << self.shift

    def placed(self, state: int) -> list[Card]:
        return [card for card, unit in self.unit.items() if state >> self.shift & unit]


class Play(NamedTuple):
    """Something done to one meld."""

    # Packed: the cards that it uses, and those in the hand that `result` has a place for.
    uses: int
    places: int
    # The melds that it leaves on the table, and the one they grew from unless it is new.
    result: tuple[Meld, ...]
    origin: Meld | None = None
    swaps: bool = False
    attaches: tuple[tuple[Meld, Slot], ...] = ()

    @property
    def laid_points(self) -> int:
        return 0 if self.origin else self.result[0].points


def new_melds(packing: Packing) -> Iterator[Play]:
    """Those of three to five cards. Anything longer ends up on the table as several of these."""
    for meld in melds_in(packing.cards(packing.whole)):
        yield Play(sum(packing.unit[card] for card in meld.cards), packing.places(meld), (meld,))


def melds_in(hand: Cards) -> Iterator[Meld]:
    absent = ~sum(_BIT[card] for card in set(hand) - {JOKER})
    has_joker = JOKER in hand
    for bits, faces in _SHAPES:
        missing = bits & absent
        if not missing:
            yield _meld(faces, None)
        if has_joker and missing & (missing - 1) == 0:
            yield from (_meld(faces, wild) for wild in faces if missing in (0, _BIT[wild]))


class Grower:
    """Finds what one hand can do to melds on the table, with at most `most` cards for each."""

    def __init__(self, packing: Packing, *, long_runs: bool, most: int) -> None:
        self._packing, self._long_runs, self._most = packing, long_runs, most
        self._known: dict[tuple[Meld, int], list[Play]] = {}

    def ways(self, meld: Meld) -> list[Play]:
        """Every outcome for a meld, leaving it alone included.

        The packing already counts the joker that a swap would free, so not swapping uses it up.
        """
        unit, starts = self._packing.unit, [(meld, 0)]
        if meld.declared and meld.declared in unit:
            starts = [(meld, unit[JOKER]), (meld.swapped(meld.declared), unit[meld.declared])]
        return [
            play._replace(uses=play.uses + cost, origin=meld, swaps=start is not meld)
            for start, cost in starts
            for play in self._attachings(start, self._most)
        ]

    def _attachings(self, meld: Meld, most: int) -> list[Play]:
        if (meld, most) in self._known:
            return self._known[meld, most]
        packing = self._packing
        alone = Play(0, packing.places(meld), (meld,))
        found = {alone[:2]: alone}
        for slot, card, pieces in _growth(meld, self._long_runs) if most else ():
            unit = packing.unit.get(card)
            if unit and packing.holds(packing.whole - unit):
                plays: Iterable[Play] = [Play(unit, 0, (), attaches=((meld, slot),))]
                for piece in pieces:
                    plays = self._followed_by(plays, piece, most)
                found = {play[:2]: play for play in plays} | found
        # Leaving it alone comes first, which a narrowed search relies on.
        self._known[meld, most] = [alone, *(play for play in found.values() if play is not alone)]
        return self._known[meld, most]

    def _followed_by(self, plays: Iterable[Play], piece: Meld, most: int) -> Iterable[Play]:
        whole, guards = self._packing.whole, self._packing.guards
        longer: dict[tuple[int, int], Play] = {}
        for play in plays:
            for more in self._attachings(piece, most - len(play.attaches)):
                uses, places = play.uses + more.uses, play.places | more.places
                if (whole - uses) & guards == guards and (uses, places) not in longer:
                    result, attaches = play.result + more.result, play.attaches + more.attaches
                    longer[uses, places] = Play(uses, places, result, attaches=attaches)
        return longer.values()


@cache
def _growth(meld: Meld, long_runs: bool) -> list[tuple[Slot, Card, tuple[Meld, ...]]]:
    """Each card that may be attached, with the melds that come of it. The rules decide."""
    found = []
    for slot in (Slot(face, is_joker) for face in meld.open_faces for is_joker in (False, True)):
        with suppress(IllegalMove):
            found.append((slot, slot.card, meld.extended(slot).pieces(long_runs=long_runs)))
    return found


@cache
def _meld(faces: Cards, wild: Card | None) -> Meld:
    return Meld(tuple(Slot(face, is_joker=face == wild) for face in faces))


def _shapes() -> Iterator[Cards]:
    for rank in range(ACE, HIGH_ACE):
        for size in (SHORTEST_MELD, len(SUITS)):
            yield from combinations([Card(rank, suit) for suit in SUITS], size)
    for suit in SUITS:
        for size in range(SHORTEST_MELD, LONGEST_RUN + 1):
            for low in range(ACE, HIGH_ACE - size + 2):
                yield tuple(run_card(height, suit) for height in range(low, low + size))


_BIT = {card: 1 << index for index, card in enumerate(DECK)}
_SHAPES = tuple((sum(_BIT[face] for face in faces), faces) for faces in _shapes())
