"""One deal, from the shuffle to the close or the block (rules 2, 3, 10, 15 to 17 and 20)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from .cards import JOKER, PACK, Card, Cards, hand_points
from .faults import Fault, IllegalMove
from .melds import Meld
from .notation import DRAW, is_draw, write_move
from .position import Position
from .shuffle import Chance
from .turn import Draft, judge

HAND_SIZE = 13
UNOPENED_PENALTY = 100
EMPTIES_THAT_BLOCK = 3


class Played(NamedTuple):
    seat: int
    move: str


@dataclass(frozen=True)
class Deal:
    chance: Chance
    number: int
    dealer: int
    turn: int
    # Only the seats that are in this deal have a hand.
    hands: Mapping[int, Cards]
    # The stock starts with its top card, and the pile ends with its own.
    stock: Cards
    pile: Cards
    table: tuple[Meld, ...] = ()
    opened: frozenset[int] = frozenset()
    drawn: Card | None = None
    set_aside: Cards = ()
    times_emptied: int = 0
    closer: int | None = None
    history: tuple[Played, ...] = ()
    last_turn: Draft | None = None

    @classmethod
    def start(cls, chance: Chance, *, number: int, dealer: int, seats: Collection[int]) -> "Deal":
        order = sorted(seats, key=lambda seat: (seat <= dealer, seat))
        cards = chance.shuffled(PACK, f"deal {number}")
        dealt = HAND_SIZE * len(order)
        hands = {seat: cards[index : dealt : len(order)] for index, seat in enumerate(order)}
        stock = cards[dealt:]
        while stock[0] == JOKER:
            stock = (*stock[1:], JOKER)
        return cls(chance, number, dealer, order[0], hands, stock=stock[1:], pile=stock[:1])

    @property
    def is_over(self) -> bool:
        return self.closer is not None or self.times_emptied == EMPTIES_THAT_BLOCK

    def position(self, seat: int) -> Position:
        return Position(
            hand=self.hands[seat],
            opened=seat in self.opened,
            drawn=seat == self.turn and self.drawn is not None,
            table=self.table,
            pile=self.pile,
        )

    def penalty(self, seat: int) -> int:
        return hand_points(self.hands[seat]) if seat in self.opened else UNOPENED_PENALTY

    def play(self, move: str) -> "Deal":
        """Make a move for the seat whose turn it is."""
        if is_draw(move):
            return self._draw()
        return self._finish_turn(judge(self.position(self.turn), move))

    def without_seat(self, seat: int) -> "Deal":
        hands = {other: hand for other, hand in self.hands.items() if other != seat}
        deal = replace(self, hands=hands, set_aside=self.set_aside + self.hands[seat])
        return deal._pass_turn() if seat == self.turn else deal

    def _draw(self) -> "Deal":
        if self.drawn:
            raise IllegalMove(Fault.ALREADY_DRAWN)
        card = self.stock[0]
        return replace(
            self,
            hands={**self.hands, self.turn: (*self.hands[self.turn], card)},
            stock=self.stock[1:],
            drawn=card,
            history=(*self.history, Played(self.turn, DRAW)),
        )

    def _finish_turn(self, draft: Draft) -> "Deal":
        deal = replace(
            self,
            hands={**self.hands, self.turn: draft.hand},
            table=draft.table,
            pile=draft.pile,
            opened=self.opened | {self.turn} if draft.opened else self.opened,
            history=(*self.history, Played(self.turn, write_move(draft.steps))),
            last_turn=draft,
        )
        return deal._pass_turn() if draft.hand else replace(deal, closer=self.turn, drawn=None)

    def _pass_turn(self) -> "Deal":
        deal = replace(self, turn=left_of(self.turn, self.hands), drawn=None)
        if deal.stock:
            return deal
        deal = replace(deal, times_emptied=deal.times_emptied + 1)
        if deal.is_over:
            return deal
        label = f"deal {self.number} reshuffle {deal.times_emptied}"
        return replace(deal, stock=self.chance.shuffled(self.pile[:-1], label), pile=self.pile[-1:])


def left_of(seat: int, seats: Collection[int]) -> int:
    """The next of `seats` in playing order."""
    return min((other for other in seats if other > seat), default=min(seats))
