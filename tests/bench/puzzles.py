"""The processor time to find each weekday's puzzle: `python -m tests.bench.puzzles [WEEKS]`."""

import sys
import time
from statistics import median

from games.scala40.puzzles.search import LEVELS, find


def search(level, seed):
    """Its seconds, those of its slowest deal, its deals and its odds."""
    seconds, puzzle = [], None
    while not puzzle:
        began = time.process_time()
        puzzle = find(level, seed, attempt=len(seconds))
        seconds.append(time.process_time() - began)
    return sum(seconds), max(seconds), len(seconds), puzzle.odds


if __name__ == "__main__":
    weeks = int(sys.argv[1]) if sys.argv[1:] else 12
    for level in LEVELS:
        runs = [search(level, f"week {week} day {level}") for week in range(weeks)]
        seconds, slowest, deals, odds = zip(*runs, strict=True)
        print(
            f"level {level}: median {median(seconds):.1f} s, worst {max(seconds):.1f} s, "
            f"{sum(each < 1 for each in seconds)} of {weeks} within a second, "
            f"slowest deal {max(slowest):.2f} s, most deals {max(deals)}, "
            f"median odds {median(odds):.1f}",
            flush=True,
        )
