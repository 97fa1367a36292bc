"""What one seat can see. Turns are judged, previewed and chosen from this alone."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cards import Cards
from .house_rules import HouseRule, HouseRules
from .melds import Meld

_IDLE_ROUNDS = 3


class Mode(StrEnum):
    DEALS = "deals"
    POINTS = "points"


class Standing(NamedTuple):
    """The match before this deal. Each list starts with this seat, and goes in playing order."""

    mode: Mode
    target: int
    points: tuple[int, ...]
    deals_won: tuple[int, ...]


class Opponent(NamedTuple):
    cards: int
    opened: bool


class Played(NamedTuple):
    seat: int
    move: str


@dataclass(frozen=True)
class Position:
    hand: Cards
    opened: bool
    drawn: bool
    table: tuple[Meld, ...]
    pile: Cards
    rules: HouseRules = frozenset()
    # In playing order.
    others: tuple[Opponent, ...] = ()
    # This deal's moves. Each seat is a distance from this one, which is 0.
    history: tuple[Played, ...] = ()
    # The stock's size, where it is known.
    stock: int | None = None
    # None where this deal is all that counts.
    match: Standing | None = None
    # The second of `others` is then this seat's partner.
    pairs: bool = False

    @property
    def partner(self) -> Opponent | None:
        return self.others[1] if self.pairs else None

    @property
    def is_for_points(self) -> bool:
        return self.match is not None and self.match.mode is Mode.POINTS

    @property
    def long_runs(self) -> bool:
        return HouseRule.LONG_RUNS in self.rules

    @property
    def must_open_before_taking(self) -> bool:
        return HouseRule.TAKE_WHEN_OPENED in self.rules and not self.opened

    @property
    def may_keep_a_take(self) -> bool:
        return HouseRule.FREE_TAKE in self.rules and self.opened

    @property
    def may_close(self) -> bool:
        if HouseRule.NO_FIRST_ROUND_CLOSE not in self.rules or self.opened:
            return True
        return any(seat == 0 and "discard" in move for seat, move in self.history)

    @property
    def must_draw(self) -> bool:
        """Under free take: three rounds have gone by in which cards were only passed round."""
        if HouseRule.FREE_TAKE not in self.rules or self.drawn:
            return False
        turns = _IDLE_ROUNDS * max(2, len(self.others) + 1)
        idle = [
            move.startswith("take") and move.count(";") == 1 for _, move in self.history[-turns:]
        ]
        return sum(idle) == turns
