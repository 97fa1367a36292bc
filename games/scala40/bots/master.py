"""Plays the move that the judge thinks best for the match."""

from ..position import Position


def choose_move(position: Position, *, in_a_hurry: bool = False) -> str:
    # Here, so that the other levels run with nothing installed.
    from ..judgement.judge import FULL, HURRIED, Judge

    return Judge(position).best_move(HURRIED if in_a_hurry else FULL)
