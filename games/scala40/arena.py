"""Two bots play the same deals from both seats, so that the luck of the cards cancels out."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from typing import NamedTuple

from .bots import LEVELS
from .deal import Deal
from .shuffle import Chance


class Score(NamedTuple):
    """For the first bot, then the second."""

    won: tuple[int, int]
    paid: tuple[int, int]
    seconds: tuple[float, float]
    moves: tuple[int, int]


def play_pair(levels: tuple[str, str], seed: str) -> Score:
    won, paid, seconds, moves = [0, 0], [0, 0], [0.0, 0.0], [0, 0]
    for swapped in (0, 1):
        deal = Deal.start(Chance.of(seed), number=1, dealer=0, seats=(0, 1))
        while not deal.is_over:
            side, began = deal.turn ^ swapped, time.process_time()
            move = LEVELS[levels[side]](deal.position(deal.turn))
            seconds[side] += time.process_time() - began
            moves[side] += 1
            deal = deal.play(move)
        for seat in (0, 1):
            won[seat ^ swapped] += deal.closer == seat
            paid[seat ^ swapped] += deal.penalty(seat)
    return Score(
        (won[0], won[1]), (paid[0], paid[1]), (seconds[0], seconds[1]), (moves[0], moves[1])
    )


def report(levels: tuple[str, str], *, deals: int, seed: str) -> str:
    seeds = [f"{seed} {number}" for number in range(deals // 2)]
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(play_pair, repeat(levels), seeds, chunksize=10))
    # The two deals of a pair are not independent, so the interval comes from the pairs.
    rates = [score.won[0] / 2 for score in scores]
    rate, margin = statistics.mean(rates), 1.96 * statistics.stdev(rates) / len(rates) ** 0.5
    lines = [
        f"{levels[0]} wins {rate:.1%} of {2 * len(scores)} deals against {levels[1]} "
        f"(95% interval {max(0, rate - margin):.1%} to {min(1, rate + margin):.1%})"
    ]
    for side, level in enumerate(levels):
        paid = sum(score.paid[side] for score in scores) / (2 * len(scores))
        thinking = sum(s.seconds[side] for s in scores) / sum(s.moves[side] for s in scores)
        lines.append(
            f"{level} pays {paid:.1f} points a deal and thinks {1000 * thinking:.1f} ms a move"
        )
    return "\n".join(lines)
