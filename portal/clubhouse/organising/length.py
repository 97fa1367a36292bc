"""How long an evening takes.

The medium bots finish a deal in 16 to 19 turns, at tables of two to four. These minutes allow
people 25 turns of 12 to 24 seconds. That is a guess, and not measured.
"""

from datetime import timedelta

from games.models import Pace
from tournaments.models import EventTerms

_MINUTES_A_DEAL: dict[str, int] = {Pace.FAST: 5, Pace.NORMAL: 8, Pace.SLOW: 10}
_MINUTES_TO_SIT_DOWN = 4


def minutes_a_round(*, deals: int, clock: str) -> int:
    """Also the round's limit, after which the deal in play is the last."""
    return _MINUTES_TO_SIT_DOWN + deals * _MINUTES_A_DEAL[clock]


def of_an_evening(terms: EventTerms, field: int) -> timedelta:
    """To the nearest five minutes."""
    rounds = terms.round_count(field)
    minutes = rounds * terms.round_minutes + (rounds - 1) * terms.break_seconds / 60
    return timedelta(minutes=5 * max(1, round(minutes / 5)))
