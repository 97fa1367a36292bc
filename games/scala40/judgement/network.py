"""From a row of features to what this seat will pay for the deal, and what another will.

Pairs have a network of their own, which says the same of this pair and of the other.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
# A matrix and its bias for each layer, in turn.
Weights = list[Matrix]

# A forecast is two rows of chances over these amounts. Any other is shared by its two neighbours.
PAYMENTS = (0, 2, 4, 7, 10, 14, 20, 28, 40, 60, 100, 200)


def weights_file(*, pairs: bool) -> Path:
    return Path(__file__).with_name("weights-pairs.npz" if pairs else "weights.npz")


@cache
def fitted(*, pairs: bool = False) -> Weights:
    with np.load(weights_file(pairs=pairs)) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]


def activations(weights: Weights, rows: Matrix) -> list[Matrix]:
    """Of each layer, from the rows themselves to the forecasts."""
    layers = [rows]
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        layers.append(np.maximum(layers[-1] @ matrix + bias, 0))
    scores = (layers[-1] @ weights[-2] + weights[-1]).reshape(len(rows), 2, len(PAYMENTS))
    odds = np.exp(scores - scores.max(axis=2, keepdims=True))
    return [*layers, odds / odds.sum(axis=2, keepdims=True)]


def forecast(weights: Weights, rows: Matrix) -> Matrix:
    return activations(weights, rows)[-1]
