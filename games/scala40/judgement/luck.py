"""How good a hand is as it is dealt, beside all the hands that might have been."""

from bisect import bisect
from functools import cache

from ..cards import PACK, Cards
from ..deal import HAND_SIZE
from ..position import Position
from ..shuffle import Chance
from .judge import Judge

_SHUFFLES = 50


def share_of_hands_beaten(hand: Cards) -> float:
    return bisect(_usual_hands(), _promise(hand)) / len(_usual_hands())


def _promise(hand: Cards) -> float:
    """Its chance to close first at a table of two."""
    judge = Judge(Position(hand, opened=False, drawn=False, table=(), pile=()))
    return float(judge.weigh([judge.options.drawing()]).values[0])


@cache
def _usual_hands() -> list[float]:
    packs = (Chance.of("luck").shuffled(PACK, str(number)) for number in range(_SHUFFLES))
    firsts = range(0, len(PACK) - HAND_SIZE + 1, HAND_SIZE)
    return sorted(_promise(pack[first : first + HAND_SIZE]) for pack in packs for first in firsts)
