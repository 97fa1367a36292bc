"""A puzzle as plain values, which can be stored, and the proof that a position makes one."""

from collections import Counter
from dataclasses import dataclass
from typing import TypedDict

from ..cards import COPIES, hand_points
from ..deal import Deal
from ..notation import read_cards, read_meld, write_cards, write_move, write_table
from ..shuffle import Chance
from ..solver.turns import best_turn
from ..turn import Draft
from .goals import Goal
from .hasty import obvious_turns, odds_against


class Layout(TypedDict):
    """What seat 0 sees after its draw. The drawn card is the last of the hand."""

    hand: str
    table: list[str]
    pile: str
    # How many cards each of the other seats holds.
    others: list[int]
    opened: list[int]


@dataclass(frozen=True)
class Puzzle:
    goal: Goal
    layout: Layout
    solution: str
    # The points that the solution leaves in the hand.
    fewest: int
    # The difficulty: see `odds_against`.
    odds: float


def layout_of(deal: Deal) -> Layout:
    return Layout(
        hand=write_cards(deal.hands[0]),
        table=write_table(deal.table),
        pile=write_cards(deal.pile),
        others=[len(deal.hands[seat]) for seat in range(1, len(deal.hands))],
        opened=sorted(deal.opened),
    )


def deal_of(layout: Layout) -> Deal:
    """The hidden cards play no part in one turn, so they are shared out in the pack's order."""
    hand, pile = read_cards(layout["hand"]), read_cards(layout["pile"])
    table = tuple(map(read_meld, layout["table"]))
    seen = Counter((*hand, *pile, *(card for meld in table for card in meld.cards)))
    hands, stock = {0: hand}, tuple((COPIES - seen).elements())
    for seat, size in enumerate(layout["others"], start=1):
        hands[seat], stock = stock[:size], stock[size:]
    return Deal(
        Chance.of("puzzle"),
        number=1,
        dealer=len(hands) - 1,
        turn=0,
        hands=hands,
        stock=stock,
        pile=pile,
        table=table,
        opened=frozenset(layout["opened"]),
        drawn=hand[-1],
    )


def prove(goal: Goal, deal: Deal) -> Puzzle | None:
    """None unless the exact solver reaches the goal, and no obvious turn does.

    Raises `TooManyWays` for a position that is too rich to measure.
    """
    position = deal.position(0)
    # Most positions fail here, at less cost than solving them.
    obvious = next(obvious_turns(position))
    if not obvious.hand or (goal is Goal.OPEN and obvious.opened):
        return None
    best = best_turn(Draft.begin(position))
    assert best
    fewest = hand_points(best.hand)
    # A hand that can close is a puzzle of that kind and of no other.
    if not best.opened or (fewest == 0) != (goal is Goal.CLOSE):
        return None
    if any(goal.is_reached_by(turn, fewest) for turn in obvious_turns(position)):
        return None
    odds = odds_against(position, lambda turn: goal.is_reached_by(turn, fewest))
    return Puzzle(goal, layout_of(deal), write_move(best.steps), fewest, odds)
