"""A turn after the draw, or in place of it, built step by step (rules 10 to 15)."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

from .cards import JOKER, Card, Cards, without
from .faults import Fault, IllegalMove
from .house_rules import HouseRule
from .melds import Meld, accepted_by, arrange
from .notation import read_steps
from .position import Position
from .steps import Attach, Discard, Lay, Step, Swap, Take

OPENING_POINTS = 40


@dataclass(frozen=True)
class Draft:
    """A turn so far. Each step returns the next draft or raises `IllegalMove`."""

    start: Position
    hand: Cards
    table: tuple[Meld, ...]
    pile: Cards
    steps: tuple[Step, ...] = ()
    laid_points: int = 0
    # The taken discard, until it reaches the table.
    owed: Card | None = None

    @classmethod
    def begin(cls, position: Position) -> "Draft":
        return cls(position, position.hand, position.table, position.pile)

    @property
    def opened(self) -> bool:
        return self.start.opened or self.laid_points >= OPENING_POINTS

    @property
    def taken(self) -> Card | None:
        return self.steps[0].card if self.steps and isinstance(self.steps[0], Take) else None

    @property
    def has_drawn(self) -> bool:
        """Whether a card came from the stock or from the pile."""
        return self.start.drawn or self.taken is not None

    @property
    def may_skip_the_draw(self) -> bool:
        return HouseRule.ALWAYS_DRAW not in self.start.rules and not self.start.must_draw

    def keeps_a_swapped_joker(self, hand: Cards) -> bool:
        """Under joker at once, for any hand that this turn could leave before its discard."""
        if HouseRule.JOKER_AT_ONCE not in self.start.rules:
            return False
        return hand.count(JOKER) > (*self.start.hand, self.taken).count(JOKER)

    def discardable(self, hand: Cards, accepted: Container[Card]) -> list[Card]:
        """Rule 14, for any hand that this turn could leave and the cards that its table accepts."""
        if len(hand) == 1 and not self.start.may_close:
            return []
        banned = self.taken if self.start.may_keep_a_take else None
        choice = [card for card in hand if card != banned] or list(hand)
        return [card for card in choice if card != JOKER and card not in accepted] or choice

    @cached_property
    def _discardable_now(self) -> list[Card]:
        return self.discardable(self.hand, accepted_by(self.table))

    @property
    def has_discarded(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[-1], Discard)

    def then(self, step: Step) -> "Draft":
        if self.has_discarded:
            raise IllegalMove(Fault.BAD_NOTATION, text=str(step))
        match step:
            case Take():
                return self._take(step)
            case Lay():
                return self._lay(step)
            case Attach():
                return self._attach(step)
            case Swap():
                return self._swap(step)
            case Discard():
                return self._discard(step)

    def check_complete(self) -> None:
        """Raise unless the turn may end here."""
        if self.has_discarded:
            return
        if not self.steps:
            raise IllegalMove(Fault.BAD_NOTATION, text="")
        if not self.has_drawn and (self.hand or not self.may_skip_the_draw):
            raise IllegalMove(Fault.MUST_DRAW)
        self._check_nothing_pending()
        if self.has_drawn:
            raise IllegalMove(Fault.MUST_DISCARD)
        if not self.start.may_close:
            raise IllegalMove(Fault.EARLY_CLOSE)

    def _take(self, step: Take) -> "Draft":
        if self.has_drawn:
            raise IllegalMove(Fault.ALREADY_DRAWN)
        if self.steps:
            raise IllegalMove(Fault.BAD_NOTATION, text=str(step))
        if self.pile[-1:] != (step.card,):
            raise IllegalMove(Fault.NOT_TOP_DISCARD, card=step.card)
        if self.start.must_open_before_taking:
            raise IllegalMove(Fault.NOT_OPENED, taking=True)
        if self.start.must_draw:
            raise IllegalMove(Fault.MUST_DRAW, stalled=True)
        hand, owed = (*self.hand, step.card), None if self.start.may_keep_a_take else step.card
        return replace(self, hand=hand, pile=self.pile[:-1], steps=(step,), owed=owed)

    def _lay(self, step: Lay) -> "Draft":
        cards = tuple(slot.card for slot in step.slots)
        hand = self._hand_without(*cards)
        meld = arrange(step.slots)
        return replace(
            self,
            hand=hand,
            table=self.table + meld.pieces(long_runs=self.start.long_runs),
            steps=(*self.steps, Lay(meld.slots)),
            laid_points=self.laid_points + meld.points,
            owed=None if self.owed in cards else self.owed,
        )

    def _attach(self, step: Attach) -> "Draft":
        self._check_may_touch_melds()
        hand = self._hand_without(step.slot.card)
        return self._rework(step, step.slot.card, hand, self._meld(step).extended(step.slot))

    def _swap(self, step: Swap) -> "Draft":
        self._check_may_touch_melds()
        hand = (*self._hand_without(step.card), JOKER)
        return self._rework(step, step.card, hand, self._meld(step).swapped(step.card))

    def _rework(self, step: Attach | Swap, played: Card, hand: Cards, meld: Meld) -> "Draft":
        low, *higher = meld.pieces(long_runs=self.start.long_runs)
        number = step.meld_number
        return replace(
            self,
            hand=hand,
            table=(*self.table[: number - 1], low, *self.table[number:], *higher),
            steps=(*self.steps, step),
            owed=None if self.owed == played else self.owed,
        )

    def check_discard(self, card: Card) -> None:
        if not self.has_drawn:
            raise IllegalMove(Fault.MUST_DRAW)
        if card not in self.hand:
            raise IllegalMove(Fault.CARD_NOT_IN_HAND, card=card)
        self._check_nothing_pending()
        if card not in self._discardable_now:
            raise self._why_not_discardable(card)

    def _discard(self, step: Discard) -> "Draft":
        self.check_discard(step.card)
        hand = without(self.hand, step.card)
        return replace(self, hand=hand, pile=(*self.pile, step.card), steps=(*self.steps, step))

    def _why_not_discardable(self, card: Card) -> IllegalMove:
        if len(self.hand) == 1:
            return IllegalMove(Fault.EARLY_CLOSE)
        if card == self.taken and self.start.may_keep_a_take:
            return IllegalMove(Fault.DISCARD_TAKEN, card=card)
        meld = next((meld for meld in self.table if card in meld.accepts), None)
        return IllegalMove(Fault.DISCARD_FITS, card=card, meld=meld)

    def _hand_without(self, *cards: Card) -> Cards:
        hand = self.hand
        for card in cards:
            if card not in hand:
                raise IllegalMove(Fault.CARD_NOT_IN_HAND, card=card)
            hand = without(hand, card)
        return hand

    def _meld(self, step: Attach | Swap) -> Meld:
        if not 1 <= step.meld_number <= len(self.table):
            raise IllegalMove(Fault.NO_SUCH_MELD, number=step.meld_number)
        return self.table[step.meld_number - 1]

    def _check_may_touch_melds(self) -> None:
        if not self.opened:
            raise IllegalMove(Fault.NOT_OPENED)
        if self.owed and not self.start.opened:
            raise IllegalMove(Fault.TAKEN_CARD_UNUSED, card=self.owed, opening=True)

    def _check_nothing_pending(self) -> None:
        if self.owed:
            opening = not self.start.opened
            raise IllegalMove(Fault.TAKEN_CARD_UNUSED, card=self.owed, opening=opening)
        if self.laid_points and not self.opened:
            raise IllegalMove(Fault.OPENING_BELOW_40, points=self.laid_points)
        if self.keeps_a_swapped_joker(self.hand):
            raise IllegalMove(Fault.JOKER_UNPLAYED)


def draft_turn(position: Position, move: str) -> Draft:
    """Apply the steps of a turn that need not be complete yet."""
    draft = Draft.begin(position)
    for step in read_steps(move):
        draft = draft.then(step)
    return draft


def judge(position: Position, move: str) -> Draft:
    """Apply a whole turn."""
    draft = draft_turn(position, move)
    draft.check_complete()
    return draft
