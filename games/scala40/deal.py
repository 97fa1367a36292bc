"""One deal, from the shuffle to the close or the block (rules 2, 3, 10, 15 to 17 and 20)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from .cards import JOKER, PACK, Card, Cards, hand_points
from .faults import Fault, IllegalMove
from .house_rules import HouseRule, HouseRules
from .melds import Meld
from .notation import DRAW, is_draw, write_move
from .pairs import partner_of
from .position import Opponent, Played, Position
from .shuffle import Chance
from .turn import Draft, judge

HAND_SIZE = 13
UNOPENED_PENALTY = 100
EMPTIES_THAT_BLOCK = 3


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
    rules: HouseRules = frozenset()
    table: tuple[Meld, ...] = ()
    opened: frozenset[int] = frozenset()
    drawn: Card | None = None
    set_aside: Cards = ()
    times_emptied: int = 0
    closer: int | None = None
    history: tuple[Played, ...] = ()
    last_turn: Draft | None = None
    pairs: bool = False

    @classmethod
    def start(
        cls,
        chance: Chance,
        *,
        number: int,
        dealer: int,
        seats: Collection[int],
        rules: HouseRules = frozenset(),
        pairs: bool = False,
    ) -> "Deal":
        order = sorted(seats, key=lambda seat: (seat <= dealer, seat))
        cards = chance.shuffled(PACK, f"deal {number}")
        dealt = HAND_SIZE * len(order)
        hands = {seat: cards[index : dealt : len(order)] for index, seat in enumerate(order)}
        stock = cards[dealt:]
        while stock[0] == JOKER:
            stock = (*stock[1:], JOKER)
        return cls(
            chance, number, dealer, order[0], hands, stock[1:], stock[:1], rules, pairs=pairs
        )

    @property
    def is_over(self) -> bool:
        return self.closer is not None or self.times_emptied == EMPTIES_THAT_BLOCK

    @property
    def is_doubled(self) -> bool:
        """Under double close: the closer opened in the same turn."""
        if self.closer is None or self.last_turn is None:
            return False
        return HouseRule.DOUBLE_CLOSE in self.rules and not self.last_turn.start.opened

    def order_from(self, seat: int) -> list[int]:
        return sorted(self.hands, key=lambda other: (other < seat, other))

    def position(self, seat: int) -> Position:
        order = self.order_from(seat)
        distance = {other: index for index, other in enumerate(order)}
        return replace(
            self._bare_position(seat),
            others=tuple(Opponent(len(self.hands[o]), o in self.opened) for o in order[1:]),
            # Someone who has left the deal is put beyond the last seat.
            history=tuple(Played(distance.get(by, len(order)), move) for by, move in self.history),
            stock=len(self.stock),
            pairs=self.pairs,
        )

    def _bare_position(self, seat: int) -> Position:
        return Position(
            hand=self.hands[seat],
            opened=seat in self.opened,
            drawn=seat == self.turn and self.drawn is not None,
            table=self.table,
            pile=self.pile,
            rules=self.rules,
        )

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats that win and pay together."""
        return (seat, partner_of(seat)) if self.pairs else (seat,)

    def is_won_by(self, seat: int) -> bool:
        return self.closer in self.team(seat)

    def owed(self, seat: int) -> int:
        """What goes on this seat's score: in pairs, the penalty for both hands."""
        return sum(map(self.penalty, self.team(seat)))

    def penalty(self, seat: int) -> int:
        if self.is_won_by(seat):
            return 0
        points = hand_points(self.hands[seat]) if seat in self.opened else UNOPENED_PENALTY
        return 2 * points if self.is_doubled else points

    def play(self, move: str) -> "Deal":
        """Make a move for the seat whose turn it is."""
        if is_draw(move):
            return self._draw()
        # Only house rules look back, and a late move should cost no more than an early one.
        position = self.position(self.turn) if self.rules else self._bare_position(self.turn)
        return self._finish_turn(judge(position, move))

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
