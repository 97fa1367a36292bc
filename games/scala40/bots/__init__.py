"""The computer players. Each is a function of a `Position`, which holds nothing hidden."""

from collections.abc import Callable
from functools import partial

from ..position import Position
from . import easy, expert, master, medium

LEVELS: dict[str, Callable[[Position], str]] = {
    "easy": easy.choose_move,
    "medium": medium.choose_move,
    "expert": expert.choose_move,
    "master": master.choose_move,
}
# For when other bots are waiting their turn to think.
IN_A_HURRY: dict[str, Callable[[Position], str]] = {
    **LEVELS,
    "expert": medium.choose_move,
    "master": partial(master.choose_move, in_a_hurry=True),
}
