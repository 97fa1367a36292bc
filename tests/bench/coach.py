"""`make bench-coach`: how often each level is marked, and whether the better move does better."""

import argparse
import statistics
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from games.scala40.bots import LEVELS
from games.scala40.judgement.review import review
from tests.support.played_on import decisions, first_deal, play_on


def marks(level, seed, number):
    made = decisions(level, first_deal(seed, number))
    return [review(match.position(0), move) is not None for match, move in made]


def gains(level, by, seed, number):
    """For each mark in a deal, what the better move gains with the cards that really lay there."""
    found = []
    for match, move in decisions(level, first_deal(seed, number)):
        if finding := review(match.position(0), move):
            (closed, paid), (closes, pays) = (play_on(match, m, by) for m in (move, finding.better))
            found.append((finding.mark, match.terms.mode, closes - closed, paid - pays))
    return found


def mean_and_margin(deals):
    """The marks of one deal are not independent, so the interval comes from the deals."""
    count = sum(map(len, deals))
    mean = sum(map(sum, deals)) / count
    spread = statistics.pstdev(sum(deal) - mean * len(deal) for deal in deals)
    return f"{mean:+.1f} ± {1.96 * spread * len(deals) ** 0.5 / count:.1f} (of {count})"


def report_gains(deals):
    by_kind = defaultdict(lambda: [[] for _ in deals])
    for number, found in enumerate(deals):
        for mark, mode, closes, saved in found:
            for kind in ("all", mark):
                unit = "closes in 100" if mode == "deals" else "points"
                by_kind[kind, unit][number].append(100 * closes if mode == "deals" else saved)
    for (kind, unit), found in sorted(by_kind.items()):
        print(f"  {kind}, {unit}: {mean_and_margin(found)}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--deals", type=int, default=600)
    parser.add_argument("--seed", default="coach")
    arguments = parser.parse_args()
    numbers, seed = range(arguments.deals), arguments.seed
    with ProcessPoolExecutor() as pool:
        for level in LEVELS:
            deals = list(pool.map(partial(marks, level, seed), numbers, chunksize=10))
            shares = [[100 * is_marked for is_marked in deal] for deal in deals]
            print(f"{level}, % of decisions marked: {mean_and_margin(shares)}", flush=True)
        for level, by in (("easy", "master"), ("medium", "master"), ("easy", "medium")):
            print(f"What the better move gains over {level}'s, with {by} playing on:")
            report_gains(list(pool.map(partial(gains, level, by, seed), numbers, chunksize=10)))


if __name__ == "__main__":
    main()
