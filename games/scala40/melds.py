"""Sets and runs: what makes one, what it is worth, what it accepts and how it splits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .cards import ACE, JOKER, KING, SUITS, Card, Cards, card_points
from .faults import Fault, IllegalMove

SHORTEST_MELD = 3
LONGEST_RUN = 5
HIGH_ACE = KING + 1


class Slot(NamedTuple):
    """A place in a meld: the card that it stands for, and whether a joker fills it."""

    face: Card
    is_joker: bool = False

    @property
    def card(self) -> Card:
        return JOKER if self.is_joker else self.face

    def __str__(self) -> str:
        return f"X={self.face}" if self.is_joker else str(self.face)


@dataclass(frozen=True)
class Meld:
    """Slots in written order: a run ascends, a set goes C D H S. Build one with `arrange`."""

    slots: tuple[Slot, ...]

    def __str__(self) -> str:
        return self._text

    def __hash__(self) -> int:
        return hash(self._text)

    @cached_property
    def _text(self) -> str:
        return " ".join(map(str, self.slots))

    @property
    def is_run(self) -> bool:
        return self.slots[0].face.suit == self.slots[1].face.suit

    @cached_property
    def cards(self) -> Cards:
        return tuple(slot.card for slot in self.slots)

    @cached_property
    def points(self) -> int:
        points = sum(card_points(slot.face) for slot in self.slots)
        starts_with_low_ace = self.is_run and self.slots[0].face.rank == ACE
        return points - 10 if starts_with_low_ace else points

    @cached_property
    def declared(self) -> Card | None:
        """The card that this meld's joker stands for."""
        return next((slot.face for slot in self.slots if slot.is_joker), None)

    @cached_property
    def open_faces(self) -> Cards:
        """The cards that would extend this meld."""
        first = self.slots[0].face
        if not self.is_run:
            suits = {slot.face.suit for slot in self.slots}
            return tuple(Card(first.rank, suit) for suit in SUITS if suit not in suits)
        ends = (first.rank - 1, first.rank + len(self.slots))
        return tuple(run_card(end, first.suit) for end in ends if ACE <= end <= HIGH_ACE)

    @cached_property
    def accepts(self) -> frozenset[Card]:
        """The cards that have a place here, by an attach or a swap."""
        return frozenset(filter(None, (*self.open_faces, self.declared)))

    def extended(self, slot: Slot) -> "Meld":
        if slot.face not in self.open_faces:
            raise IllegalMove(Fault.DOES_NOT_FIT, card=slot.face, meld=self)
        return arrange((*self.slots, slot))

    def swapped(self, card: Card) -> "Meld":
        if card != self.declared:
            raise IllegalMove(Fault.WRONG_SWAP, card=card, meld=self)
        return Meld(tuple(Slot(slot.face) for slot in self.slots))

    def pieces(self, *, long_runs: bool) -> tuple["Meld", ...]:
        """The melds that this one becomes on the table, lowest first."""
        rest, pieces = self.slots, []
        while len(rest) > LONGEST_RUN and not long_runs:
            pieces.append(Meld(rest[:SHORTEST_MELD]))
            rest = rest[SHORTEST_MELD:]
        pieces.append(Meld(rest))
        if any(piece.cards.count(JOKER) > 1 for piece in pieces):
            raise IllegalMove(Fault.TOO_MANY_JOKERS)
        return tuple(pieces)


def accepted_by(melds: Iterable[Meld]) -> frozenset[Card]:
    """The cards that have a place on any of these melds."""
    return frozenset[Card]().union(*(meld.accepts for meld in melds))


def run_card(height: int, suit: str) -> Card:
    """The card at a height in a run, which goes from the low ace (1) to the high one (14)."""
    return Card(ACE if height == HIGH_ACE else height, suit)


def arrange(slots: Sequence[Slot]) -> Meld:
    """Put cards given in any order into a set or a run."""
    ordered = sorted(slots, key=lambda slot: slot.face)
    if len(ordered) >= SHORTEST_MELD:
        if _is_set(ordered) or _is_run(ordered):
            return Meld(tuple(ordered))
        if ordered[0].face.rank == ACE:
            last_ace = 1 if ordered[1].face.rank == ACE else 0
            ordered.append(ordered.pop(last_ace))
            if _is_run(ordered):
                return Meld(tuple(ordered))
    raise IllegalMove(Fault.BAD_MELD, cards=tuple(slots))


def _is_set(slots: Sequence[Slot]) -> bool:
    faces = {slot.face for slot in slots}
    return len(faces) == len(slots) and len({face.rank for face in faces}) == 1


def _is_run(slots: Sequence[Slot]) -> bool:
    low, suit = slots[0].face
    return all(slot.face == run_card(low + step, suit) for step, slot in enumerate(slots))
