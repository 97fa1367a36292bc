"""`make master`: fits a network by rounds of play and gradient descent."""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import pairwise, repeat
from pathlib import Path

import numpy as np
from tqdm import trange

from ..deal import Deal
from ..pairs import SEATS_IN_PAIRS
from ..shuffle import Chance
from .features import Surroundings
from .network import PAYMENTS, Matrix, Weights, activations, fitted, weights_file
from .options import Options
from .self_play import lessons

_HIDDEN = (128, 64)
_BATCH = 256
_DEALS_A_JOB = 25
_TIMES_A_ROW_IS_STUDIED = 12
_FIRST_RATE, _LAST_RATE = 2e-3, 5e-5
# Pairs start from what is known of playing alone, which larger steps would undo.
_FIRST_RATE_FOR_PAIRS = 5e-4
_MEMORY = 0.65

Lessons = tuple[Matrix, Matrix]


def fit(*, rounds: int, deals: int, seed: str, to: Path, pairs: bool = False) -> None:
    luck = np.random.default_rng(list(seed.encode()))
    descent = Descent(_blind_to_the_partner() if pairs else _untrained(luck))
    first_rate = _FIRST_RATE_FOR_PAIRS if pairs else _FIRST_RATE
    recent: list[Lessons] = []
    with ProcessPoolExecutor() as pool:
        for number in trange(rounds, unit="round"):
            # A beginner soon outgrows what a round teaches, so the first are short and forgotten.
            played = deals if pairs else min(deals, 300 + 100 * number)
            seeds = [f"{seed} {number} {n}" for n in range(played)]
            newest = _play(pool, descent.weights, seeds, _MEMORY if number else 1, pairs)
            recent = [*recent[-max(3, number // 4) :], newest]
            rows, targets = _joined(recent)
            rate = _LAST_RATE + (first_rate - _LAST_RATE) * (1 - number / rounds) ** 2
            for _ in range(_TIMES_A_ROW_IS_STUDIED * len(newest[0]) // _BATCH):
                batch = luck.integers(len(rows), size=_BATCH)
                descent.step(rows[batch], targets[batch], rate)
    np.savez_compressed(to, *(part.astype(np.float16) for part in descent.weights))


def _play(
    pool: Executor, weights: Weights, seeds: list[str], memory: float, pairs: bool
) -> Lessons:
    jobs = [seeds[first : first + _DEALS_A_JOB] for first in range(0, len(seeds), _DEALS_A_JOB)]
    return _joined(list(pool.map(lessons, repeat(weights), jobs, repeat(memory), repeat(pairs))))


def _joined(parts: list[Lessons]) -> Lessons:
    rows, targets = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(targets)


def _inputs(*, pairs: bool) -> int:
    deal = Deal.start(Chance.of(""), number=1, dealer=0, seats=range(SEATS_IN_PAIRS), pairs=pairs)
    seen = Surroundings(deal.position(0))
    return int(seen.rows([Options(seen.position, seen.unseen).drawing()]).shape[1])


def _blind_to_the_partner() -> Weights:
    """The network for playing alone, with no weight yet on the features that only pairs have."""
    first, *rest = (part.copy() for part in fitted())
    return [np.pad(first, ((0, _inputs(pairs=True) - len(first)), (0, 0))), *rest]


def _untrained(luck: np.random.Generator) -> Weights:
    weights = []
    for before, after in pairwise((_inputs(pairs=False), *_HIDDEN, 2 * len(PAYMENTS))):
        weights += [luck.normal(0, before**-0.5, (before, after)), np.zeros(after)]
    return [part.astype(np.float32) for part in weights]


class Descent:
    """Adam, on the cross-entropy of the forecasts."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self._steps = weights, 0
        self._means = [np.zeros_like(part) for part in weights]
        self._squares = [np.zeros_like(part) for part in weights]

    def step(self, rows: Matrix, targets: Matrix, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        slopes = gradient(self.weights, rows, targets)
        for part, mean, square, slope in zip(
            self.weights, self._means, self._squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope + 1e-16 - square)
            part -= rate * mean / np.sqrt(square)


def gradient(weights: Weights, rows: Matrix, targets: Matrix) -> Weights:
    *layers, forecasts = activations(weights, rows)
    error = (forecasts - targets).reshape(len(rows), -1) / len(rows)
    slopes: Weights = []
    for layer, matrix in zip(layers[::-1], weights[-2::-2], strict=True):
        slopes = [layer.T @ error, error.sum(axis=0), *slopes]
        error = (error @ matrix.T) * (layer > 0)
    return slopes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--deals", type=int, default=2500, help="in each round")
    parser.add_argument("--seed", default="fit")
    parser.add_argument("--pairs", action="store_true", help="fit the network for pairs")
    parser.add_argument("--to", type=Path)
    options = parser.parse_args()
    options.to = options.to or weights_file(pairs=options.pairs)
    fit(**vars(options))
