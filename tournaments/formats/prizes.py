"""Splitting a pool, to the last chip."""

from collections.abc import Mapping, Sequence

from .ranking import places as close_ranks

# The smallest field for each split, largest first.
_BY_FIELD = (
    (64, (30, 20, 14, 10, 8, 7, 6, 5)),
    (24, (40, 25, 15, 12, 8)),
    (8, (50, 30, 20)),
    (4, (70, 30)),
    (0, (100,)),
)


def shares_for(field: int) -> Sequence[int]:
    return next(shares for smallest, shares in _BY_FIELD if field >= smallest)


def prize_table(pool: int, shares: Sequence[int], winners: int) -> list[int]:
    """The prize for each place. With too few to fill the places, the shares grow in proportion."""
    shares = shares[:winners]
    prizes = [pool * share // sum(shares) for share in shares]
    prizes[0] += pool - sum(prizes)
    return prizes


def payouts(pool: int, shares: Sequence[int], places: Mapping[int, int]) -> dict[int, int]:
    """Ties share the prizes of the places they cover; odd chips go to the earliest entries."""
    prizes = prize_table(pool, shares, len(places))
    tied: dict[int, list[int]] = {}
    for entrant, place in close_ranks(dict(sorted(places.items()))).items():
        tied.setdefault(place, []).append(entrant)
    paid: dict[int, int] = {}
    for place, entrants in tied.items():
        paid |= shared(sum(prizes[place - 1 : place - 1 + len(entrants)]), among=entrants)
    return paid


def shared(chips: int, *, among: Sequence[int]) -> dict[int, int]:
    """Equally, with the odd chips to the first."""
    each, odd = divmod(chips, len(among))
    return {taker: each + (index < odd) for index, taker in enumerate(among)}
