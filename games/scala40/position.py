"""What one seat can see. Turns are judged, previewed and chosen from this alone."""

from dataclasses import dataclass

from .cards import Cards
from .melds import Meld


@dataclass(frozen=True)
class Position:
    hand: Cards
    opened: bool
    drawn: bool
    table: tuple[Meld, ...]
    pile: Cards
    long_runs: bool = False
