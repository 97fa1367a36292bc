"""What each payment would mean for the match. Closing, rather than losing, is worth about 1."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..position import Mode, Position, Standing
from .network import PAYMENTS, Matrix

# A player's chance of lasting longest goes as (points to spare + 20) ** 2.2.
_HEAD_START, _STEEPNESS = 20, 2.2
_A_LOST_DEAL = 25
# By deals, points only part players who have won as many. Two play an odd number to avoid that.
_POINTS_A_DEAL_WHERE_TIES_ARE_LIKELY = 150
_POINTS_A_DEAL_OTHERWISE = 1500


def stakes(position: Position) -> Matrix:
    """In the shape of a forecast: for this side's payments, and for another's."""
    match = position.match
    if match and position.pairs:
        match = match._replace(points=match.points[:2], deals_won=match.deals_won[:2])
    return _stakes_in(match)


@lru_cache(maxsize=256)
def _stakes_in(match: Standing | None) -> Matrix:
    if match and match.mode is Mode.POINTS:
        return _by_points([match.target - paid for paid in match.points])
    ties = match and match.target > 1 and (len(match.points) > 2 or match.target % 2 == 0)
    a_deal = _POINTS_A_DEAL_WHERE_TIES_ARE_LIKELY if ties else _POINTS_A_DEAL_OTHERWISE
    payments = np.array(PAYMENTS, dtype=np.float32)
    return np.array([(payments == 0) - payments / a_deal, payments / a_deal], dtype=np.float32)


def _by_points(margins: Sequence[int]) -> Matrix:
    def change(seat: int, payment: int) -> float:
        after = [margin - payment * (other == seat) for other, margin in enumerate(margins)]
        return _chance(after) - _chance(margins)

    def if_others_pay(payment: int) -> float:
        return sum(change(seat, payment) for seat in range(1, len(margins)))

    swing = if_others_pay(_A_LOST_DEAL) / (len(margins) - 1) - change(0, _A_LOST_DEAL)
    own = [change(0, payment) / swing for payment in PAYMENTS]
    return np.array([own, [if_others_pay(p) / swing for p in PAYMENTS]], dtype=np.float32)


def _chance(margins: Sequence[int]) -> float:
    odds: list[float] = [(m + _HEAD_START) ** _STEEPNESS if m > 0 else 0 for m in margins]
    return odds[0] / sum(odds)
