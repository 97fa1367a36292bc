"""Swiss seating at tables of three or four: by standing, then mended by swapping players."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from random import Random

from .seeding import neighbours
from .swiss_history import History

Table = tuple[int, ...]

# Each cost outweighs any sum of the ones after it; the last is the spread of scores at a table.
_SAME_NEIGHBOUR = 10**9
_SAME_OPPONENT = 10**5
_TABLES_WITHIN_REACH = 6
# Counted in swaps rather than seconds, so that the same seed gives the same seating anywhere.
_SWAPS_WITHOUT_GAIN = 150


def seat_tables(order: Sequence[int], history: History, lot: Random) -> list[Table]:
    """Tables differ by one seat at most, so nobody has a bye."""

    @cache
    def best_order(table: Table) -> tuple[float, Table]:
        scores = [history.scores[entrant] for entrant in table]
        repeats = sum(history.meetings[pair] ** 2 for pair in combinations(table, 2))
        rings = [(table[0], *rest) for rest in permutations(table[1:])] if repeats else [table]
        beside, ring = min((_repeated_neighbours(ring, history), ring) for ring in rings)
        spread = (max(scores) - min(scores)) ** 2
        return _SAME_NEIGHBOUR * beside + _SAME_OPPONENT * repeats + spread, ring

    def cost(table: Table) -> float:
        return best_order(table)[0]

    tables = [tuple(sorted(table)) for table in neighbours(order, history.table_size)]
    best, lowest, idle = list(tables), sum(map(cost, tables)), 0
    while idle < _SWAPS_WITHOUT_GAIN and lowest >= _SAME_OPPONENT:
        here = lot.choice([n for n, table in enumerate(tables) if cost(table) >= _SAME_OPPONENT])
        swaps = [
            (
                cost(mine) + cost(theirs) - cost(tables[here]) - cost(tables[there]),
                there,
                mine,
                theirs,
            )
            for there in _near(here, len(tables), _TABLES_WITHIN_REACH + idle // 10)
            for mine, theirs in _swaps(tables[here], tables[there])
        ]
        if not swaps:
            break
        # With no gain on offer, one of the least harmful swaps shakes the search loose.
        swaps.sort()
        _, there, mine, theirs = swaps[0] if swaps[0][0] < 0 else lot.choice(swaps[:8])
        tables[here], tables[there] = mine, theirs
        total, idle = sum(map(cost, tables)), idle + 1
        if total < lowest:
            best, lowest, idle = list(tables), total, 0
    return [best_order(table)[1] for table in best]


def _repeated_neighbours(ring: Table, history: History) -> int:
    return sum(history.discards_to[ring[seat - 1], ring[seat]] for seat in range(len(ring)))


def _near(here: int, count: int, reach: int) -> list[int]:
    return [n for n in range(max(0, here - reach), min(count, here + reach + 1)) if n != here]


def _swaps(first: Table, second: Table) -> list[tuple[Table, Table]]:
    def trade(table: Table, leaving: int, joining: int) -> Table:
        return tuple(sorted(joining if entrant == leaving else entrant for entrant in table))

    return [(trade(first, a, b), trade(second, b, a)) for a in first for b in second]
