"""Looking for a puzzle of a given level, one deal at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from ..bots import medium
from ..cards import JOKER
from ..deal import Deal
from ..notation import DRAW, write_move
from ..shuffle import Chance
from ..turn import Draft
from .goals import Goal
from .hasty import TooManyWays, obvious_turns
from .puzzle import Puzzle, prove

_MOST_MOVES = 80
# More would not fit a small phone's felt.
_MOST_MELDS = 7
# With more, the exact solver can be slow.
_MOST_JOKERS = 1


class Level(NamedTuple):
    goal: Goal
    # A puzzle's odds are at least the first, and less than the second.
    lowest_odds: float
    highest_odds: float


# By weekday, from Monday.
LEVELS = {
    1: Level(Goal.OPEN, 1, 2.5),
    2: Level(Goal.FEWEST, 2.5, 4),
    3: Level(Goal.OPEN, 4, 7),
    4: Level(Goal.CLOSE, 7, 13),
    5: Level(Goal.FEWEST, 13, 20),
    6: Level(Goal.CLOSE, 20, 45),
    7: Level(Goal.FEWEST, 45, 1000),
}


def find(level: int, seed: str, attempt: int) -> Puzzle | None:
    """Plays one deal. Most hold no puzzle of this level, so the caller counts on."""
    goal, lowest, highest = LEVELS[level]
    seats = range(2 + attempt % 2)
    deal = Deal.start(Chance.of(f"{seed} {attempt}"), number=1, dealer=seats[-1], seats=seats)
    opens = goal is not Goal.OPEN and attempt % 4 < 2
    for moment in _turns_of_a_hoarder(deal, opens=opens):
        if moment.hands[0].count(JOKER) > _MOST_JOKERS or len(moment.table) > _MOST_MELDS:
            return None
        try:
            puzzle = prove(goal, moment)
        except TooManyWays:
            # A hoarder's hand only gets richer.
            return None
        if puzzle and lowest <= puzzle.odds < highest:
            return puzzle
    return None


def _turns_of_a_hoarder(deal: Deal, *, opens: bool) -> Iterator[Deal]:
    """Medium bots play, but seat 0 keeps its melds in hand, so that it has much to choose from."""
    while not deal.is_over and len(deal.history) < _MOST_MOVES:
        position = deal.position(deal.turn)
        if deal.turn:
            deal = deal.play(medium.choose_move(position))
        elif not position.drawn:
            deal = deal.play(DRAW)
        else:
            yield deal
            draft = Draft.begin(position)
            for step in next(obvious_turns(position)).steps[:-1] if opens else ():
                draft = draft if draft.opened else draft.then(step)
            deal = deal.play(write_move(medium.throw_a_card(draft).steps))
