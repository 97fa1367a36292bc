"""How good each move is, by what its player can know."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..position import Position
from .features import Surroundings
from .network import Matrix, Weights, fitted, forecast
from .options import Effort, Option, Options
from .stakes import stakes

FULL = Effort(breadth=400, endings=20)
HURRIED = Effort(breadth=40, endings=3)


class Weighing(NamedTuple):
    options: Sequence[Option]
    rows: Matrix
    forecasts: Matrix
    values: Matrix

    @property
    def best(self) -> int:
        return int(self.values.argmax())


class Judge:
    def __init__(self, position: Position, weights: Weights | None = None) -> None:
        self._weights = weights or fitted(pairs=position.pairs)
        # Weights that are being fitted must answer for themselves.
        self._takes_a_second_opinion = position.pairs and weights is None
        self.surroundings = Surroundings(position)
        self.options = Options(position, self.surroundings.unseen)

    def weigh(self, options: Sequence[Option]) -> Weighing:
        rows = self.surroundings.rows(options)
        forecasts = forecast(self._weights, rows)
        values = (forecasts * stakes(self.surroundings.position)).sum(axis=(1, 2))
        if self._takes_a_second_opinion:
            disagreement = self._values_alone(rows) - values
            values += (disagreement - disagreement.mean()) / 2
        return Weighing(options, rows, forecasts, values)

    def _values_alone(self, rows: Matrix) -> Matrix:
        """The network for playing alone is surer of the cards, so in pairs it has half the say."""
        weights, alone = fitted(pairs=False), replace(self.surroundings.position, pairs=False)
        forecasts = forecast(weights, rows[:, : len(weights[0])])
        values: Matrix = (forecasts * stakes(alone)).sum(axis=(1, 2))
        return values

    def best_move(self, effort: Effort = FULL) -> str:
        options = self.options.worth_weighing(effort)
        if isinstance(options, str):
            return options
        return options[self.weigh(options).best if len(options) > 1 else 0].move
