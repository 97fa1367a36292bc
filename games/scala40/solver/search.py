"""Every hand that a turn's plays can leave, by dynamic programming over what is left."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ..cards import JOKER, Card, Cards
from ..melds import accepted_by
from ..steps import Lay
from ..turn import OPENING_POINTS, Draft
from .plays import Grower, Packing, Play, new_melds

_NARROWED_ATTACHES = 4
_STATES_AN_OPENING = 20

# For each packed state, the most points laid in reaching it and the plays that do so.
States = dict[int, tuple[int, tuple[Play, ...]]]


class Ending(NamedTuple):
    """A turn up to its discard."""

    left: Cards
    # Those of them that the table then has a place for.
    accepted: Container[Card]
    plays: tuple[Play, ...]
    # The draft that the plays follow on from.
    start: Draft


def endings(draft: Draft, *, breadth: int | None = None) -> Iterator[Ending]:
    return Search(breadth).endings(draft)


class Search:
    """With a `breadth`, only so many states are followed: quick for any hand, but not exact."""

    def __init__(self, breadth: int | None) -> None:
        self._breadth = breadth
        # Stays true for as long as the breadth has cut nothing off.
        self.is_exact = True

    def endings(self, draft: Draft) -> Iterator[Ending]:
        swaps = sum(meld.declared in draft.hand for meld in draft.table)
        jokers = draft.hand.count(JOKER)
        if draft.opened:
            yield from self._search(draft, Packing(draft.hand, jokers + swaps))
            return
        if not draft.owed:
            yield Ending(draft.hand, accepted_by(draft.table), (), draft)
        packing = Packing(draft.hand, jokers)
        if not swaps:
            yield from self._search(draft, packing)
            return
        # A freed joker cannot help to make the 40, so each opening is laid before the rest.
        melds = sorted(new_melds(packing), key=lambda play: -play.laid_points)
        for tried, opened in enumerate(_openings(draft, packing, packing.whole, melds)):
            if self._breadth and tried == self._breadth // _STATES_AN_OPENING:
                self.is_exact = False
                return
            yield from self.endings(opened)

    def _search(self, draft: Draft, packing: Packing) -> Iterator[Ending]:
        def has_paid(state: int) -> bool:
            owed = draft.owed
            return owed is None or packing.count(state, owed) < draft.hand.count(owed)

        states: States = {packing.whole: (0, ())}
        for play in new_melds(packing):
            states = self._narrow(_lay(states, play, packing), packing)
        if not draft.opened:
            states = {s: w for s, w in states.items() if w[0] >= OPENING_POINTS and has_paid(s)}
        for ways in self._table_choices(draft, packing) if states else ():
            states = self._narrow(_grow(states, ways, packing), packing)
        for state, (_, plays) in states.items():
            if has_paid(state) and not draft.keeps_a_swapped_joker(left := packing.cards(state)):
                yield Ending(left, packing.placed(state), plays, draft)

    def _table_choices(self, draft: Draft, packing: Packing) -> Iterator[list[Play]]:
        most = _NARROWED_ATTACHES if self._breadth else len(draft.hand)
        grower = Grower(packing, long_runs=draft.start.long_runs, most=most)
        joker = packing.unit[JOKER]
        jokers = dumps_wanted = packing.count(packing.whole, JOKER)
        for meld in draft.table:
            if not jokers and meld.accepts.isdisjoint(packing.unit):
                continue
            ways = grower.ways(meld)
            if self._breadth and any(len(way.attaches) == most for way in ways):
                self.is_exact = False
            # Melds that can only take a joker are all alike, and one for each joker is enough.
            if {way[:2] for way in ways} == {(0, 0), (joker, 0)}:
                dumps_wanted -= 1
                if dumps_wanted < 0:
                    continue
            yield ways

    def _narrow(self, states: States, packing: Packing) -> States:
        if self._breadth is None or len(states) <= self._breadth:
            return states
        self.is_exact = False
        # The first state is the one in which nothing is played. It stays, so a legal turn remains.
        counts = (1 << packing.shift) - 1
        first, *others = states
        others.sort(key=lambda state: (state & counts).bit_count())
        return {state: states[state] for state in (first, *others[: self._breadth])}


def _openings(draft: Draft, packing: Packing, hand: int, melds: Sequence[Play]) -> Iterator[Draft]:
    if draft.opened and not draft.owed:
        yield draft
        return
    for index, play in enumerate(melds):
        if packing.holds(hand - play.uses):
            laid = draft.then(Lay(play.result[0].slots))
            yield from _openings(laid, packing, hand - play.uses, melds[index:])


def _lay(states: States, play: Play, packing: Packing) -> States:
    """The states as they are, and with this meld laid once or, from two packs, twice."""
    guards, naturals, shift = packing.guards, packing.naturals, packing.shift
    counts, uses, places, worth = (1 << shift) - 1, play.uses, play.places, play.laid_points
    for state, (points, plays) in list(states.items()):
        while (state := state - uses) & guards == guards:
            # A place matters only for a card that is still held; forgetting it merges states.
            state = (state | places) & (counts | ((state | state >> 1) & naturals) << shift)
            points, plays = points + worth, (*plays, play)
            if state not in states or states[state][0] < points:
                states[state] = points, plays
    return states


def _grow(states: States, ways: Sequence[Play], packing: Packing) -> States:
    guards, naturals, shift = packing.guards, packing.naturals, packing.shift
    counts = (1 << shift) - 1
    grown: States = {}
    for play in ways:
        uses, places = play.uses, play.places
        added = (play,) if play.swaps or play.attaches else ()
        for state, (points, plays) in states.items():
            if (state := state - uses) & guards == guards:
                state = (state | places) & (counts | ((state | state >> 1) & naturals) << shift)
                if state not in grown:
                    grown[state] = points, plays + added
    return grown
