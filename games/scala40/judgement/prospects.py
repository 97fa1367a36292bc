"""What a hand is now, and what the next card could make of it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..turn import OPENING_POINTS
from .layouts import Felt, Layout
from .masks import JOKERS, NATURALS, links, points_of, worth_at_least

_ANY_CARD = NATURALS | JOKERS


class Unseen(NamedTuple):
    once: int
    twice: int

    def among(self, cards: int) -> int:
        return (cards & self[0]).bit_count() + (cards & self[1]).bit_count()


class Prospects(NamedTuple):
    # Of the tidiest layout.
    loose: int
    spare_jokers: int
    doubles: int
    isolated: int
    almost_attached: int
    loose_points: int
    dearest: int
    second_dearest: int
    cheapest: int
    # Of any layout.
    fewest_points: int
    loose_without_jokers: int
    opening_points: int
    opening_points_without_jokers: int
    layouts: int
    # Unseen cards that would do these things. Some may also be thrown, and so come from the pile.
    closing: int
    closing_thrown: int
    leaving_one: int
    leaving_two: int
    shedding_one: int
    shedding_two: int
    shedding_three: int
    shedding_thrown: int
    opening: int
    completing: int
    pairing: int
    adjoining: int
    extending: int


def prospects(
    layouts: Sequence[Layout], *, jokers: int, felt: Felt, unseen: Unseen, opened: bool
) -> Prospects:
    loose, once, twice, spare_jokers, accepts, _ = layouts[0]
    among, linked = unseen.among, links(once)
    points = (*points_of(once), 0, 0)
    leaves = _what_each_card_leaves(layouts, felt)
    shedding = [leaves[max(0, loose - count)] for count in (1, 2, 3)]
    thrown = NATURALS & ~felt.accepts
    natural = [layout for layout in layouts if layout.spare_jokers >= jokers]
    return Prospects(
        loose,
        spare_jokers,
        twice.bit_count(),
        (once & ~linked.near).bit_count(),
        (once & felt.almost).bit_count(),
        sum(points) + sum(points_of(twice)),
        points[0],
        points[1],
        points[max(0, len(points) - 3)],
        min(sum(points_of(layout[1])) + sum(points_of(layout[2])) for layout in layouts),
        natural[0].loose if natural else loose + 2 * jokers,
        0 if opened else max(layout.points for layout in layouts),
        0 if opened else max((layout.points for layout in natural), default=0),
        len(layouts),
        among(leaves[0]),
        among(leaves[0] & thrown),
        among(leaves[1]),
        among(leaves[2]),
        among(shedding[0]),
        among(shedding[1]),
        among(shedding[2]),
        among(shedding[0] & thrown),
        0 if opened else among(_opening_cards(layouts)),
        among(linked.meld),
        among(linked.near),
        among(linked.adjacent),
        among(accepts & ~felt.accepts),
    )


def _what_each_card_leaves(layouts: Sequence[Layout], felt: Felt) -> list[int]:
    """At N, the cards that would leave at most N loose ones after the next discard.

    A turn needs a card to discard, so a meld that takes every loose card is no way out.
    """
    wild, tidiest = JOKERS | felt.frees_a_joker, layouts[0].loose
    leaves = [0] * (layouts[-1].loose + 3)
    for loose, once, _, spare_jokers, accepts, _ in layouts:
        if not loose:
            leaves[0] = _ANY_CARD
            break
        meld, long_run, adjacent, near = links(once)
        accepts |= felt.accepts
        leaves[loose - 1] |= accepts | wild
        if loose >= 2:
            leaves[loose - 2] |= accepts & adjacent | (near if spare_jokers else 0)
        if meld and (loose >= 3 or spare_jokers):
            leaves[max(0, loose - 3)] |= meld | wild
        if loose >= 4:
            leaves[loose - 4] |= long_run
    for count in range(1, max(3, tidiest)):
        leaves[count] |= leaves[count - 1]
    return leaves


def _opening_cards(layouts: Sequence[Layout]) -> int:
    cards = 0
    for _, once, _, spare_jokers, accepts, points in layouts:
        if (short := OPENING_POINTS - points) <= 0:
            return _ANY_CARD
        meld, _, _, near = links(once)
        dear_enough = worth_at_least(-(-short // 3))
        opening = accepts & worth_at_least(short) | (near if spare_jokers else meld) & dear_enough
        cards |= opening | JOKERS if opening else 0
    return cards
