"""`make bench-engine`: the solver beside PyPI's rummikub-solver, and Swiss seating."""

import json
import random
import statistics
import time

from rummikub_solver import RuleSet

from games.scala40.cards import JOKER, SUITS
from games.scala40.notation import write_cards, write_table
from games.scala40.solver.turns import QUICK_BREADTH, best_turn
from games.scala40.turn import Draft
from tests.support.events import event_of, with_round
from tests.support.positions import dense, from_real_play
from tournaments.formats import swiss


def milliseconds(function, *arguments, **options):
    began = time.perf_counter()
    function(*arguments, **options)
    return 1000 * (time.perf_counter() - began)


def solving(position, **options):
    return milliseconds(best_turn, Draft.begin(position), **options)


def as_rummikub(rules, position):
    """The hand alone, with an empty table: Rummikub may take melds apart, which costs it more."""
    game = rules.new_game()
    game.add_rack(
        *(
            53 if card == JOKER else 13 * SUITS.index(card.suit) + card.rank
            for card in position.hand
        )
    )
    return milliseconds(rules.solve, game)


def slowest_seating(table_size):
    event, rng, times = event_of(999, table_size=table_size, swiss_rounds=10), random.Random(1), []
    for _ in range(event.swiss_rounds):
        began = time.perf_counter()
        groups = swiss.next_round(event)
        times.append(time.perf_counter() - began)
        event = with_round(event, groups, rank=lambda _: rng.random())
    return max(times)


def main():
    positions = list(from_real_play(400))
    times = list(map(solving, positions))
    full = [position for position in positions if len(position.hand) == 14][:300]
    rules = RuleSet(jokers=4, min_initial_value=40)
    ours, theirs = zip(*((solving(p), as_rummikub(rules, p)) for p in full), strict=True)
    hard = [dense(seed, cards=14, melds=6) for seed in range(3000)]
    worst_ms, worst = max(((solving(p), p) for p in hard), key=lambda pair: pair[0])
    print(
        "Worst:",
        write_cards(sorted(worst.hand)),
        write_table(worst.table),
        f"opened={worst.opened}",
    )
    figures = {
        "positions": len(positions),
        "median_ms": statistics.median(times),
        "p99_ms": statistics.quantiles(times, n=100)[98],
        "median_ms_14_cards": statistics.median(ours),
        "rummikub_median_ms": statistics.median(theirs),
        "times_faster_in_total": sum(theirs) / sum(ours),
        "worst_constructed_ms": worst_ms,
        "worst_narrowed_ms": max(solving(p, breadth=QUICK_BREADTH) for p in hard[:500]),
        **{f"swiss_999_tables_of_{size}_s": slowest_seating(size) for size in (2, 3, 4)},
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
