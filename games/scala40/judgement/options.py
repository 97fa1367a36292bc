"""The moves worth weighing in a position, each with what it would leave."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, islice, zip_longest
from operator import or_
from typing import NamedTuple

from ..cards import JOKER, Card, Cards, hand_points, without
from ..notation import DRAW, write_move
from ..position import Position
from ..solver.search import Ending, endings
from ..solver.turns import play_out, starts, table_after
from ..turn import OPENING_POINTS, Draft
from .layouts import Felt, Layout, felt_of, layouts_of, melds_within
from .masks import BIT, copies_of
from .prospects import Prospects, Unseen, prospects

_LAYOUTS_A_HAND = 10
# A layout with more loose cards than this over the tidiest gains nothing from any one card.
_SPARE_LOOSE_CARDS = 3


class Effort(NamedTuple):
    # The solver's breadth, and how many of its endings are weighed.
    breadth: int
    endings: int


class Option(NamedTuple):
    """A whole turn, or a draw, which has no ending and no discard."""

    ending: Ending | None
    discard: Card | None
    hand: Cards
    opened: bool
    felt: Felt
    prospects: Prospects

    @property
    def move(self) -> str:
        if self.ending is None:
            return DRAW
        return write_move(play_out(self.ending.start, self.ending.plays, self.discard).steps)


class Options:
    def __init__(self, position: Position, unseen: Unseen) -> None:
        self._position, self._unseen = position, unseen
        top = () if position.drawn else position.pile[-1:]
        hand = (*position.hand, *top)
        if any(meld.declared in hand for meld in position.table):
            hand = (*hand, JOKER)
        self._melds = melds_within(hand, opened=position.opened)

    def worth_weighing(self, effort: Effort) -> list[Option] | str:
        """Or the move that closes, which needs no weighing."""
        options: list[Option] = []
        for draft in starts(self._position):
            found = list(endings(draft, breadth=effort.breadth))
            if closing := _closing(draft, found):
                return closing
            if draft.has_drawn:
                legal = [e for e in found if draft.discardable(e.left, e.accepted)]
                for ending in _varied(legal, most=effort.endings):
                    options += self._discarding(draft, ending)
            else:
                options.append(self.drawing())
        return options

    def drawing(self) -> Option:
        position = self._position
        return self._as_it_is(None, None, position.hand, position.opened, felt_of(position.table))

    def of(self, turn: Draft) -> Option:
        """A turn that was played, and did not close."""
        discard = turn.pile[-1]
        ending = Ending((*turn.hand, discard), (), (), turn)
        return self._as_it_is(ending, discard, turn.hand, turn.opened, felt_of(turn.table))

    def _discarding(self, draft: Draft, ending: Ending) -> Iterator[Option]:
        laid = ending.start.laid_points + sum(play.laid_points for play in ending.plays)
        opened = draft.opened or laid >= OPENING_POINTS
        felt = felt_of(table_after(ending.start, ending.plays))
        layouts = layouts_of(copies_of(ending.left), self._melds, felt, opened=opened)
        allowed = dict.fromkeys(draft.discardable(ending.left, ending.accepted))
        # To throw any other card would break a meld.
        spare = reduce(or_, (one.once for one in layouts if one.loose <= layouts[0].loose + 1))
        for card in [card for card in allowed if spare & BIT.get(card, 0)] or allowed:
            hand, bit = without(ending.left, card), BIT.get(card, 0)
            fitting = islice((one for one in layouts if one.once & bit), _LAYOUTS_A_HAND)
            if left := [layout.without(bit) for layout in fitting]:
                yield self._option(ending, card, hand, opened, felt, left)
            else:
                yield self._as_it_is(ending, card, hand, opened, felt)

    def _as_it_is(
        self, ending: Ending | None, discard: Card | None, hand: Cards, opened: bool, felt: Felt
    ) -> Option:
        layouts = layouts_of(copies_of(hand), self._melds, felt, opened=opened)
        return self._option(ending, discard, hand, opened, felt, layouts[:_LAYOUTS_A_HAND])

    def _option(
        self,
        ending: Ending | None,
        discard: Card | None,
        hand: Cards,
        opened: bool,
        felt: Felt,
        layouts: Sequence[Layout],
    ) -> Option:
        most = layouts[0].loose + _SPARE_LOOSE_CARDS
        seen = prospects(
            [layout for layout in layouts if layout.loose <= most],
            jokers=hand.count(JOKER),
            felt=felt,
            unseen=self._unseen,
            opened=opened,
        )
        return Option(ending, discard, hand, opened, felt, seen)


def _closing(draft: Draft, found: Sequence[Ending]) -> str | None:
    if not (draft.start.may_close and (draft.has_drawn or draft.may_skip_the_draw)):
        return None
    for ending in found:
        if len(ending.left) == (1 if draft.has_drawn else 0):
            return write_move(play_out(ending.start, ending.plays, *ending.left).steps)
    return None


def _varied(found: Sequence[Ending], *, most: int) -> Sequence[Ending]:
    """Some of each kind, from laying all to laying nothing, and those that leave least first."""
    if len(found) <= most:
        return found
    kinds = defaultdict(list)
    for ending in sorted(found, key=lambda ending: hand_points(ending.left)):
        kinds[len(ending.left), ending.left.count(JOKER)].append(ending)
    *others, most_held = (kinds[kind] for kind in sorted(kinds))
    in_turn = chain.from_iterable(zip_longest(most_held, *others))
    return list(islice(filter(None, in_turn), most))
