"""The computer players. Each is a function of a `Position`, which holds nothing hidden."""

from collections.abc import Callable

from ..position import Position
from . import easy, expert, medium

LEVELS: dict[str, Callable[[Position], str]] = {
    "easy": easy.choose_move,
    "medium": medium.choose_move,
    "expert": expert.choose_move,
}
