"""Keeps the hand that closes soonest, and shows no more of it than is safe.

Every choice is priced in turns: those it still needs, and those it would save an opponent.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..cards import JOKER, Card, card_points, without
from ..deal import UNOPENED_PENALTY
from ..faults import IllegalMove
from ..melds import accepted_by
from ..notation import DRAW, write_move
from ..position import Position
from ..solver.plays import Play
from ..solver.search import Ending, endings
from ..solver.turns import QUICK_BREADTH, best_turn, play_out, starts, table_after
from ..turn import OPENING_POINTS, Draft
from . import medium
from .outlook import Layout, Outlook
from .reading import Reading

# Prices, in turns. They were tuned in the arena against the medium player.
_FEEDING = 1.3
_ALL_CARDS_ATTACHABLE = 22.0
_A_JOKER_SHOWN = 2.0
_AN_ATTACH_DELAYED = 0.1
_STAYING_UNOPENED = 0.2
_TAKING = 0.5
# The share of a loose card's points that may yet count toward the 40.
_WORTH_TOWARD_OPENING = 0.3
_SPARE_LOOSE_CARDS = 3
_MOST_LAYOUTS = 40


class Caution(NamedTuple):
    """The prices that depend on whether points can lose the match."""

    a_point_caught: float
    a_point_short_of_opening: float


_BY_DEALS, _BY_POINTS = Caution(0.14, 0.02), Caution(1.1, 0.1)


def _caution(reading: Reading) -> Caution:
    return _BY_POINTS if reading.position.is_for_points else _BY_DEALS


def choose_move(position: Position) -> str:
    drafts = list(starts(position))
    for draft in drafts:
        if (turn := best_turn(draft, breadth=QUICK_BREADTH)) and not turn.hand:
            return write_move(turn.steps)
    reading = Reading(position)
    if position.drawn:
        plan = _plan(drafts[0], reading)
        return write_move(plan[1].steps) if plan else medium.choose_move(position)
    # `turn` is now the best turn with the discard, if there is one.
    if turn and (plan := _plan(drafts[-1], reading)):
        as_it_is = [_layout(e, e.left) for e in _tidiest(_as_if_opened(drafts[0]))]
        if plan[0] + _TAKING < Outlook(reading).turns_to_close(as_it_is) - 1:
            return write_move(plan[1].steps)
    return DRAW


def _plan(draft: Draft, reading: Reading) -> tuple[float, Draft] | None:
    """The best turn, and the turns still needed after it."""
    options = list(endings(draft, breadth=QUICK_BREADTH))
    can_play = draft.opened or any(ending.plays for ending in options)
    options = _tidiest(options if can_play else _as_if_opened(draft))
    outlook, caution, ranked = Outlook(reading), _caution(reading), []
    for card in dict.fromkeys(card for ending in options for card in ending.left):
        fitting = [ending for ending in options if card in ending.left and len(ending.left) > 1]
        if fitting and card != JOKER:
            turns = outlook.turns_to_close([_layout(e, without(e.left, card)) for e in fitting])
            price = turns + _FEEDING * reading.feeds(card)
            if can_play:
                price -= caution.a_point_caught * (reading.danger + 0.01) * card_points(card)
            else:
                price += caution.a_point_short_of_opening * _short_of_opening(fitting, card)
            ranked.append((price, turns, card, fitting[0]))
    for _, turns, card, ending in sorted(ranked, key=lambda option: option[:3]):
        start = ending.start if can_play else draft
        for plays in _what_to_show(start, ending.plays if can_play else (), reading):
            with suppress(IllegalMove, ValueError):
                return turns, play_out(start, plays, card)
    return None


def _as_if_opened(draft: Draft) -> list[Ending]:
    opened = replace(draft, start=replace(draft.start, opened=True))
    return list(endings(opened, breadth=QUICK_BREADTH))


def _tidiest(options: Sequence[Ending]) -> list[Ending]:
    """Fewest cards left first; among equals, those that keep their jokers."""
    ranked = sorted(options, key=lambda ending: (len(ending.left), -ending.left.count(JOKER)))
    most = len(ranked[0].left) + _SPARE_LOOSE_CARDS
    return [ending for ending in ranked[:_MOST_LAYOUTS] if len(ending.left) <= most]


def _layout(ending: Ending, loose: tuple[Card, ...]) -> Layout:
    melds = table_after(ending.start, ending.plays)
    return Layout(loose, accepted_by(melds))


def _short_of_opening(options: Sequence[Ending], thrown: Card) -> float:
    melded = max(sum(play.laid_points for play in ending.plays) for ending in options)
    return max(0, OPENING_POINTS - melded) + _WORTH_TOWARD_OPENING * card_points(thrown)


def _what_to_show(
    draft: Draft, plays: Sequence[Play], reading: Reading
) -> Iterator[Sequence[Play]]:
    """Each choice of plays to make now, best first. The rest stay in the hand, ready."""
    # An opponent gains from a new place on the table as far as attaching is all they have left.
    rivals = reading.rivals.values()
    hunger = sum(min(1, 3 / other.cards) if other.opened else 0.2 for other in rivals)

    def price(shown: Sequence[Play]) -> float:
        held = [play for play in plays if play not in shown]
        if draft.opened or shown:
            caught, total = sum(map(_points_in, held)), 0.0
        else:
            caught, total = UNOPENED_PENALTY, _STAYING_UNOPENED
        return (
            total
            + _caution(reading).a_point_caught * reading.danger * caught
            + _ALL_CARDS_ATTACHABLE * hunger * reading.share_accepted(table_after(draft, shown))
            + _A_JOKER_SHOWN * sum(map(_jokers_in, shown))
            + _AN_ATTACH_DELAYED * sum(1 + 3 * play.swaps for play in held if play.origin)
        )

    choices = [shown for n in range(len(plays) + 1) for shown in combinations(plays, n)]
    yield from sorted(choices, key=price)


def _cards_in(play: Play) -> Sequence[Card]:
    return [slot.card for _, slot in play.attaches] if play.origin else play.result[0].cards


def _points_in(play: Play) -> int:
    return sum(map(card_points, _cards_in(play)))


def _jokers_in(play: Play) -> int:
    return _cards_in(play).count(JOKER)
