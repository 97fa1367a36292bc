"""An option and its surroundings as a row of numbers. A change here needs `make master`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..bots.reading import Reading, completing_pairs
from ..cards import JOKER, PACK, Card, card_points, hand_points
from ..deal import HAND_SIZE
from ..house_rules import HouseRule
from ..notation import DRAW, read_steps
from ..position import Position
from ..steps import Attach, Discard, Lay, Swap, Take
from .layouts import felt_of
from .masks import BIT, links, some_jokers
from .network import Matrix
from .options import Option
from .prospects import Prospects, Unseen

_RULES = (HouseRule.LONG_RUNS, HouseRule.ALWAYS_DRAW, HouseRule.FREE_TAKE, HouseRule.DOUBLE_CLOSE)
_ROOMY_MARGIN = 101
_COUNTS = np.arange(8)
# What brings each of `Prospects` to about 1.
_USUAL = np.array(
    (4, 1, 1, 2, 1, 25, 8, 8, 8, 25, 5, 30, 30, 5, 12, 6, 15, 15, 15, 10, 8, 8, 20, 8, 25, 10, 4)
)
_OUTS = slice(Prospects._fields.index("closing"), None)
_USUALLY_UNSEEN = 70


class Shown(NamedTuple):
    """What a move gave away."""

    taken: Card | None
    played: tuple[Card, ...]
    swaps: int
    thrown: Card | None


@lru_cache(maxsize=4096)
def shown_by(move: str) -> Shown:
    taken = thrown = None
    played: list[Card] = []
    swaps = 0
    for step in read_steps(move):
        match step:
            case Take():
                taken = step.card
            case Lay():
                played += (slot.card for slot in step.slots)
            case Attach():
                played.append(step.slot.card)
            case Swap():
                played.append(step.card)
                swaps += 1
            case Discard():
                thrown = step.card
    return Shown(taken, tuple(played), swaps, thrown)


class Surroundings:
    """All that is the same for each option of one position."""

    def __init__(self, position: Position) -> None:
        self.position, self.reading = position, Reading(position)
        self._turns: list[list[Shown]] = [[] for _ in range(len(self.reading.others) + 1)]
        for seat, move in position.history:
            if move != DRAW and 0 <= seat < len(self._turns):
                self._turns[seat].append(shown_by(move))
        live = self.reading.live
        self._jokers_held = min(live[JOKER], sum(map(_jokers_kept, self._turns[1:])))
        self.unseen = Unseen(
            sum(bit for card, bit in BIT.items() if live[card])
            | some_jokers(live[JOKER] - self._jokers_held),
            sum(bit for card, bit in BIT.items() if live[card] > 1),
        )
        self._on_the_table = felt_of(position.table)
        self._gifts: dict[Card | None, tuple[float, ...]] = {None: (1, 0, 0, 0, 0, 0, 0)}

    @property
    def next_players_turns(self) -> list[Shown]:
        return self._turns[1]

    def rows(self, options: Sequence[Option]) -> Matrix:
        seen = np.array([option.prospects for option in options], dtype=np.float32)
        left = np.array([self._left_by(option) for option in options], dtype=np.float32)
        loose, held = seen[:, :1].copy(), left[:, :1].copy()
        seen[:, _OUTS] *= _USUALLY_UNSEEN / self.reading.unseen
        left[:, 0] /= 6
        common = np.array(self._common(), dtype=np.float32)
        return np.concatenate(
            (
                np.minimum(seen / _USUAL, 5),
                left,
                loose == _COUNTS,
                held == _COUNTS[1:6],
                np.broadcast_to(common, (len(options), len(common))),
            ),
            axis=1,
            dtype=np.float32,
        )

    def _left_by(self, option: Option) -> tuple[float, ...]:
        felt, before, among = option.felt, self._on_the_table, self.unseen.among
        scale = _USUALLY_UNSEEN / self.reading.unseen
        points = hand_points(option.hand) if option.opened else 0
        return (
            len(option.hand),
            not option.opened,
            option.opened and not self.position.opened,
            points / 25,
            min(points, 20) / 10,
            option.hand.count(JOKER),
            among(felt.accepts) * scale / 8,
            among(felt.accepts & ~before.accepts) * scale / 3,
            among(felt.frees_a_joker) * scale / 2,
            among(felt.almost) * scale / 8,
            felt.melds / 6,
            *self._gift(option.discard),
        )

    def _gift(self, card: Card | None) -> tuple[float, ...]:
        """What a discard could do for the next player."""
        if card not in self._gifts:
            assert card
            live, turns = self.reading.live, self.next_players_turns
            pairs = () if card == JOKER else completing_pairs(card)
            near = links(BIT.get(card, 0)).near
            thrown = [turn.thrown for turn in turns[-4:] if turn.thrown]
            self._gifts[card] = (
                0,
                5 * self.reading.feeds(card),
                sum(live[a] * live[b] for a, b in pairs) / 12,
                card_points(card) / 10,
                card in thrown,
                sum(other.rank == card.rank for other in thrown),
                sum(bool(near & BIT.get(other, 0)) for other in thrown),
            )
        return self._gifts[card]

    def _common(self) -> tuple[float, ...]:
        position, others, turns = self.position, self.reading.others, self._turns
        counts, neighbour = [other.cards for other in others], others[0]
        in_hands = sum(counts)
        stock = self.reading.unseen - in_hands if position.stock is None else position.stock
        draws = sum(move == DRAW for _, move in position.history)
        stock_dealt = len(PACK) - 1 - HAND_SIZE * (len(others) + 1)
        nearest = turns[1 + counts.index(min(counts))]
        return (
            len(others) == 1,
            len(others) / 3,
            neighbour.opened,
            neighbour.cards / 8,
            *(neighbour.cards == count for count in (1, 2, 3, 4)),
            *(counts.count(count) for count in (1, 2, 3, 4, 5)),
            min(counts) / 8,
            in_hands / len(others) / 8,
            sum(not other.opened for other in others) / len(others),
            sum(other.opened and other.cards > 7 for other in others),
            min(len(turns[0]), 30) / 8,
            min(len(turns[0]), 6) / 4,
            _turns_since_a_play(turns[1]) / 4,
            _turns_since_a_play(nearest) / 4,
            _lately_thrown(turns[1]) / 8,
            _lately_thrown(nearest) / 8,
            self._jokers_held,
            self.reading.live[JOKER] / 2,
            self.reading.unseen / _USUALLY_UNSEEN,
            max(0, stock) / 40,
            min(3, draws / max(1, stock_dealt)),
            10 * self.reading.danger,
            *(rule in position.rules for rule in _RULES),
            *self._score(),
            *self._across_the_table(),
        )

    def _across_the_table(self) -> Iterator[float]:
        """In pairs it matters who is near closing: the partner, or the player after them."""
        for seat in (2, 3) if self.position.pairs else ():
            other = self.reading.others[seat - 1]
            yield from (other.opened, other.cards / 8)
            yield from (other.cards == count for count in (1, 2, 3, 4))
            yield _turns_since_a_play(self._turns[seat]) / 4
            yield _jokers_kept(self._turns[seat])

    def _score(self) -> tuple[float, ...]:
        match = self.position.match
        if not (match and self.position.is_for_points):
            return 0, 0, 0
        own, *others = (min(1, (match.target - paid) / _ROOMY_MARGIN) for paid in match.points)
        return 1, own, min(others)


def _jokers_kept(turns: Sequence[Shown]) -> int:
    """Those that a player is known to have swapped, and not played since."""
    kept = 0
    for turn in turns:
        kept = max(0, kept + turn.swaps - turn.played.count(JOKER))
    return kept


def _turns_since_a_play(turns: Sequence[Shown]) -> int:
    ages = (age for age, turn in enumerate(reversed(turns)) if turn.played)
    return min(10, next(ages, len(turns)))


def _lately_thrown(turns: Sequence[Shown]) -> float:
    """Someone who throws cheap cards has no dear ones left, or is keeping them to open."""
    points = [card_points(turn.thrown) for turn in turns[-3:] if turn.thrown]
    return sum(points) / len(points) if points else 0
