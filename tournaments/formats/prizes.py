"""Splitting a pool, to the last chip."""

from collections.abc import Mapping

# The smallest field for each split, largest first.
_PERCENTAGES = ((8, (50, 30, 20)), (4, (70, 30)), (0, (100,)))


def prize_table(pool: int, field: int) -> list[int]:
    """The prize for each place. Chips left over from rounding go to the winner."""
    shares = next(shares for smallest, shares in _PERCENTAGES if field >= smallest)
    prizes = [pool * share // 100 for share in shares]
    prizes[0] += pool - sum(prizes)
    return prizes


def payouts(prizes: list[int], places: Mapping[int, int]) -> dict[int, int]:
    """Ties share the prizes of the places they cover; odd chips go to the earliest entries."""
    tied: dict[int, list[int]] = {}
    for entrant in sorted(places):
        tied.setdefault(places[entrant], []).append(entrant)
    paid: dict[int, int] = {}
    for place, entrants in tied.items():
        each, odd = divmod(sum(prizes[place - 1 : place - 1 + len(entrants)]), len(entrants))
        paid |= {entrant: each + (index < odd) for index, entrant in enumerate(entrants)}
    return paid
