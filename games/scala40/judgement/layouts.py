"""The ways to arrange a hand into melds, attaches and loose cards.

They are estimates, made for speed: only the solver says what may be played.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ..cards import ACE, JOKER, Cards
from ..melds import HIGH_ACE, Meld, run_card
from ..solver.plays import melds_in
from .masks import BIT, Copies, mask_of

_MOST_LAYOUTS = 120


class Piece(NamedTuple):
    """Cards that could go down together."""

    naturals: int
    jokers: int
    # The cards that it would then have a place for, and its worth toward opening.
    accepts: int
    points: int


class Felt(NamedTuple):
    """What the melds on the table offer."""

    accepts: int
    frees_a_joker: int
    # Cards that are one short of the end of a run.
    almost: int
    attaches: tuple[Piece, ...]
    melds: int


class Layout(NamedTuple):
    loose: int
    once: int
    twice: int
    spare_jokers: int
    accepts: int
    points: int

    def without(self, bit: int) -> "Layout":
        loose, once, twice, jokers, accepts, points = self
        if twice & bit:
            return Layout(loose - 1, once, twice ^ bit, jokers, accepts, points)
        return Layout(loose - 1, once ^ bit, twice, jokers, accepts, points)


def felt_of(table: Sequence[Meld]) -> Felt:
    accepts = frees = almost = 0
    attaches: tuple[Piece, ...] = ()
    for meld in table:
        one = _felt_of_one(meld)
        accepts, frees, almost = accepts | one[0], frees | one[1], almost | one[2]
        attaches += one.attaches
    return Felt(accepts, frees, almost, attaches, len(table))


@cache
def _felt_of_one(meld: Meld) -> Felt:
    attaches, almost = [], 0
    if meld.is_run:
        low, suit = meld.slots[0].face
        for end, step in ((low - 1, -1), (low + len(meld.slots), 1)):
            first, second, third = (
                BIT[run_card(height, suit)] if ACE <= height <= HIGH_ACE else 0
                for height in (end, end + step, end + 2 * step)
            )
            if first:
                attaches.append(Piece(first, 0, second, 0))
            if second:
                attaches += [Piece(first | second, 0, third, 0), Piece(second, 1, third, 0)]
            almost |= second
    else:
        attaches = [Piece(BIT[face], 0, 0, 0) for face in meld.open_faces]
    frees = BIT[meld.declared] if meld.declared else 0
    return Felt(mask_of(meld.accepts), frees, almost, tuple(attaches), 1)


def melds_within(hand: Cards, *, opened: bool) -> list[Piece]:
    """Those that differ only in what their joker stands for are one piece."""
    found: dict[tuple[int, int], Piece] = {}
    for piece in map(_piece_of, melds_in(hand)):
        if twin := found.get(piece[:2]):
            piece = Piece(*piece[:2], piece.accepts | twin.accepts, max(piece.points, twin.points))
        found[piece[:2]] = piece
    # A joker on a meld that is whole without it can only help to make the 40.
    return [p for p in found.values() if not (opened and p.jokers and (p.naturals, 0) in found)]


@cache
def _piece_of(meld: Meld) -> Piece:
    jokers = meld.cards.count(JOKER)
    return Piece(mask_of(meld.cards), jokers, mask_of(meld.open_faces), meld.points)


def layouts_of(hand: Copies, melds: Iterable[Piece], felt: Felt, *, opened: bool) -> list[Layout]:
    """Fewest loose cards first. The one that lays nothing is always among them."""
    once, twice, jokers = hand
    if opened and (swaps := once & felt.frees_a_joker):
        once, twice, jokers = once ^ swaps | twice, twice & ~swaps, jokers + swaps.bit_count()
    held = once
    found = {(once, twice, jokers): (0, 0)}
    for naturals, wild, places, worth in (*melds, *felt.attaches):
        if naturals & held != naturals:
            continue
        for (once, twice, jokers), (accepts, points) in list(found.items()):
            if naturals & once == naturals and wild <= jokers:
                left = once ^ naturals | twice, twice & ~naturals, jokers - wild
                # The next card is seen before the hand is arranged, so every place counts.
                more, most = found.get(left, (0, 0))
                found[left] = accepts | places | more, max(most, points + worth)
        if len(found) > _MOST_LAYOUTS:
            untouched, *others = found
            others.sort(key=lambda left: left[0].bit_count() + left[1].bit_count())
            found = {left: found[left] for left in (untouched, *others[: _MOST_LAYOUTS // 2])}
    layouts = [
        Layout(once.bit_count() + twice.bit_count(), once, twice, jokers, accepts, points)
        for (once, twice, jokers), (accepts, points) in found.items()
    ]
    return sorted(layouts, key=lambda layout: (layout[0], -layout[3], -layout[5]))
