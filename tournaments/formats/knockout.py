"""A knockout: the winner of each table goes on, until one is left."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.scala40.shuffle import Chance

# One table's entrants, each with their place there, or None while they play. A bye is a first.
TableResult = Mapping[int, int | None]
RoundResult = Sequence[TableResult]


class Standing(NamedTuple):
    entrant: int
    last_round: int
    # None while still in. Until its round is over, a place can still change.
    place: int | None


def draw(entrants: Sequence[int], seed: str) -> list[int]:
    """The bracket's order, by lot."""
    return list(Chance.of(seed).shuffled(sorted(entrants), "bracket"))


def seat(bracket: Sequence[int], table_size: int) -> list[list[int]]:
    """Group neighbours in the bracket. A group of one has a bye.

    The winners number a power of the table size, so only a first round has byes or short tables.
    """
    tables = 1
    while tables * table_size < len(bracket):
        tables *= table_size
    cuts = [index * len(bracket) // tables for index in range(tables + 1)]
    return [list(bracket[cuts[index] : cuts[index + 1]]) for index in range(tables)]


def winners(results: RoundResult) -> list[int]:
    return [entrant for table in results for entrant, place in table.items() if place == 1]


def standings(rounds: Sequence[RoundResult]) -> list[Standing]:
    """Best first: a later round beats an earlier one, then a better place at the table."""
    reached = {
        entrant: (-number, place or 1)
        for number, results in enumerate(rounds, start=1)
        for table in results
        for entrant, place in table.items()
    }
    is_decided = bool(rounds) and len(rounds[-1]) == 1 and bool(winners(rounds[-1]))
    place_of: dict[tuple[int, int], int] = {}
    rows = []
    for index, (entrant, mark) in enumerate(sorted(reached.items(), key=lambda item: item[1])):
        place = place_of.setdefault(mark, index + 1)
        still_in = mark[1] == 1 and not is_decided
        rows.append(Standing(entrant, -mark[0], None if still_in else place))
    return rows
