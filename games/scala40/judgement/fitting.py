"""`make master`: fits the network from nothing, by rounds of play and gradient descent."""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import pairwise, repeat
from pathlib import Path

import numpy as np
from tqdm import trange

from ..deal import Deal
from ..shuffle import Chance
from .features import Surroundings
from .network import PAYMENTS, WEIGHTS_FILE, Matrix, Weights, activations
from .options import Options
from .self_play import lessons

_HIDDEN = (128, 64)
_BATCH = 256
_DEALS_A_JOB = 25
_TIMES_A_ROW_IS_STUDIED = 12
_FIRST_RATE, _LAST_RATE = 2e-3, 5e-5
_MEMORY = 0.65

Lessons = tuple[Matrix, Matrix]


def fit(*, rounds: int, deals: int, seed: str, to: Path) -> None:
    luck = np.random.default_rng(list(seed.encode()))
    descent = Descent(_untrained(luck))
    recent: list[Lessons] = []
    with ProcessPoolExecutor() as pool:
        for number in trange(rounds, unit="round"):
            # A beginner soon outgrows what a round teaches, so the first are short and forgotten.
            seeds = [f"{seed} {number} {n}" for n in range(min(deals, 300 + 100 * number))]
            newest = _play(pool, descent.weights, seeds, memory=_MEMORY if number else 1)
            recent = [*recent[-max(3, number // 4) :], newest]
            rows, targets = _joined(recent)
            rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - number / rounds) ** 2
            for _ in range(_TIMES_A_ROW_IS_STUDIED * len(newest[0]) // _BATCH):
                batch = luck.integers(len(rows), size=_BATCH)
                descent.step(rows[batch], targets[batch], rate)
    np.savez_compressed(to, *(part.astype(np.float16) for part in descent.weights))


def _play(pool: Executor, weights: Weights, seeds: list[str], *, memory: float) -> Lessons:
    jobs = [seeds[first : first + _DEALS_A_JOB] for first in range(0, len(seeds), _DEALS_A_JOB)]
    return _joined(list(pool.map(lessons, repeat(weights), jobs, repeat(memory))))


def _joined(parts: list[Lessons]) -> Lessons:
    rows, targets = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(targets)


def _untrained(luck: np.random.Generator) -> Weights:
    position = Deal.start(Chance.of(""), number=1, dealer=0, seats=(0, 1)).position(0)
    seen = Surroundings(position)
    inputs = seen.rows([Options(position, seen.unseen).drawing()]).shape[1]
    weights = []
    for before, after in pairwise((inputs, *_HIDDEN, 2 * len(PAYMENTS))):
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
    parser.add_argument("--to", type=Path, default=WEIGHTS_FILE)
    fit(**vars(parser.parse_args()))
