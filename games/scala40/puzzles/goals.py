from enum import StrEnum

from ..cards import hand_points
from ..turn import Draft


class Goal(StrEnum):
    OPEN = "open"
    CLOSE = "close"
    FEWEST = "fewest"

    def is_reached_by(self, turn: Draft, fewest: int) -> bool:
        """By its result alone. `fewest` is the points that the solver's turn leaves in the hand."""
        return turn.opened if self is Goal.OPEN else hand_points(turn.hand) <= fewest
