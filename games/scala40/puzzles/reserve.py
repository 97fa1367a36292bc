"""A position that the search once found for each level, for when it has no time to find another."""

from ..cards import SUITS
from ..shuffle import Chance
from .puzzle import Layout, Puzzle, deal_of, prove
from .search import LEVELS

_LAYOUTS = {
    1: Layout(
        hand="7D 3C X 10H 4D 8H 8C 7H 6D 8D 3S 2D AS 5D",
        table=[],
        pile="AD 2C KH 9C 8H 8D 3S 6H",
        others=[13],
        opened=[],
    ),
    2: Layout(
        hand="5S QS QD KS 4S JD 9S 2C X JH 4C JS 8D KH",
        table=[],
        pile="6D",
        others=[13, 13],
        opened=[],
    ),
    3: Layout(
        hand="6S 7C KD 4S 5S 7S QC QC 7H 4D AS 8D X 3S",
        table=[],
        pile="3H",
        others=[13],
        opened=[],
    ),
    4: Layout(
        hand="7D 7H 5D 4D 6D 5H 6H 4H 9H 4S",
        table=["10C 10D 10H 10S", "7C 7D 7S", "KC KD KH", "3S 4S 5S"],
        pile="JC JC 9C 9D AC 2H KH 8C",
        others=[4],
        opened=[0, 1],
    ),
    5: Layout(
        hand="2D 3C 5S 7D 6D 5H 3H X 8D 2S 3S 8C 10S 4D",
        table=[
            "3C 4C 5C",
            "9D 10D JD QD KD",
            "JS QS KS AS",
            "X=9C 9H 9S",
            "10C JC QC",
            "6H 7H 8H X=9H 10H",
        ],
        pile="8S 6H QC AS JH 7D KH AH",
        others=[2, 1],
        opened=[1, 2],
    ),
    6: Layout(
        hand="KD 8C 10S 6C KC 8S X",
        table=["6D 7D 8D 9D", "5C 5H 5S", "X=KC KH KS", "10D JD QD"],
        pile="AC 8S 10H KS 2D JD",
        others=[13, 7],
        opened=[0, 2],
    ),
    7: Layout(
        hand="X JS KS AS AH 3H AC 5C 5H QH 10S 3C AD 2H",
        table=["AC AD AH AS", "X=QC QD QH", "4D 5D 6D 7D"],
        pile="7S 10D 9C 9D 7C JC 4D 3S",
        others=[2],
        opened=[1],
    ),
}


def draw_on(level: int, seed: str) -> Puzzle:
    """With its suits changed round, and proved again."""
    suits = str.maketrans("".join(SUITS), "".join(Chance.of(seed).shuffled(SUITS, "suits")))
    layout = _LAYOUTS[level].copy()
    layout["hand"] = layout["hand"].translate(suits)
    layout["pile"] = layout["pile"].translate(suits)
    layout["table"] = [meld.translate(suits) for meld in layout["table"]]
    puzzle = prove(LEVELS[level].goal, deal_of(layout))
    assert puzzle
    return puzzle
