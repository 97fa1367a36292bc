"""Swiss seating at tables of two, as a matching of least cost."""

from collections.abc import Iterator, Sequence
from random import Random

import rustworkx

from .swiss_history import History

# Each cost outweighs any sum of the ones after it.
_REMATCH = 10**30
_BYE_FOR_AN_ABSENTEE = 10**26
_SCORE_GAP = 10**18
_RANK_GAP = 10**9
# The smallest, drawn from the seed, leaves one best matching for the library to find.
_LOT = 10**6
_CEILING = 10**33


def pair_off(order: Sequence[int], history: History, lot: Random) -> list[tuple[int, ...]]:
    """`order` is by standing. An odd field has one bye, which comes last."""
    # Neighbours in the standing nearly always do, and a thousand players need the shortcut.
    reach = 2 * history.rounds + 8
    while True:
        tables = _match(order, history, lot, reach)
        has_rematch = any(history.meetings[t[0], t[1]] for t in tables if len(t) == 2)
        if reach >= len(order) or (sum(map(len, tables)) == len(order) and not has_rematch):
            return tables
        reach *= 2


def _match(
    order: Sequence[int], history: History, lot: Random, reach: int
) -> list[tuple[int, ...]]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    # In an odd field, the last node is the bye.
    graph.add_nodes_from(range(len(order) + len(order) % 2))
    graph.add_edges_from(
        [
            (a, b, _CEILING - cost - lot.randrange(_LOT))
            for a, b, cost in _costs(order, history, reach)
        ]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted(map(sorted, matching), key=lambda pair: (pair[1] == len(order), pair))
    return [tuple(order[index] for index in pair if index < len(order)) for pair in pairs]


def _costs(order: Sequence[int], history: History, reach: int) -> Iterator[tuple[int, int, int]]:
    def gaps(high: int, low: int) -> int:
        score_gap = round(2 * abs(history.scores[order[high]] - history.scores[order[low]]))
        return _SCORE_GAP * score_gap**2 + _RANK_GAP * (low - high) ** 2

    for high, entrant in enumerate(order):
        for low in range(high + 1, min(high + reach + 1, len(order))):
            yield high, low, _REMATCH * history.meetings[entrant, order[low]] ** 2 + gaps(high, low)
    if len(order) % 2:
        fewest = min(history.byes[entrant] for entrant in order)
        for index, entrant in enumerate(order):
            if history.byes[entrant] == fewest:
                reluctance = _BYE_FOR_AN_ABSENTEE * (entrant in history.absentees)
                yield index, len(order), reluctance + gaps(index, len(order) - 1)
