"""The steps that a turn is made of. Each prints as its notation."""

from dataclasses import dataclass

from .cards import Card
from .melds import Slot


@dataclass(frozen=True)
class Take:
    card: Card

    def __str__(self) -> str:
        return f"take {self.card}"


@dataclass(frozen=True)
class Lay:
    slots: tuple[Slot, ...]

    def __str__(self) -> str:
        return "meld " + " ".join(map(str, self.slots))


@dataclass(frozen=True)
class Attach:
    slot: Slot
    meld_number: int

    def __str__(self) -> str:
        return f"attach {self.slot} {self.meld_number}"


@dataclass(frozen=True)
class Swap:
    card: Card
    meld_number: int

    def __str__(self) -> str:
        return f"swap {self.card} {self.meld_number}"


@dataclass(frozen=True)
class Discard:
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


Step = Take | Lay | Attach | Swap | Discard
