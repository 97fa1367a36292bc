"""A match: deals, scores, who goes out and who takes which place (rules 18 to 20)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .deal import Deal, left_of
from .faults import Fault, IllegalMove
from .house_rules import HouseRule, HouseRules
from .notation import DRAW, RE_ENTER, RETIRE
from .pairs import SIDES
from .position import Mode as Mode
from .position import Position, Standing
from .shuffle import Chance

FEWEST_SEATS = 2
MOST_SEATS = 6
POINT_LIMITS = (101, 151, 201, 301, 501)


@dataclass(frozen=True)
class Terms:
    seats: int
    mode: Mode
    # The number of deals, or the limit of points.
    target: int
    rules: HouseRules = frozenset()
    pairs: bool = False

    @property
    def sides(self) -> int:
        """How many compete: the players, or the two pairs."""
        return len(SIDES) if self.pairs else self.seats

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def could_end_in(self, places: Sequence[int]) -> bool:
        """By seat. Partners have one place, so two pairs finish 1 2 1 2 or 2 1 2 1, or level."""
        is_shared = all(place == places[self.side_of(seat)] for seat, place in enumerate(places))
        return len(places) == self.seats and is_shared and are_places(places[: self.sides])


class ReEntry(NamedTuple):
    seat: int
    after_deal: int
    reached: int
    returned_at: int


class ScoreLine(NamedTuple):
    """A finished deal, by seat. None is for a seat that was out, or for a tie-break's totals."""

    deal: int
    closer: int | None
    pays: tuple[int | None, ...]
    totals: tuple[int, ...] | None


@dataclass(frozen=True)
class Match:
    terms: Terms
    # The deal in play, or the last one once the match is over.
    deal: Deal
    # By seat. Partners both have their pair's points, deals and place.
    points: tuple[int, ...]
    deals_won: tuple[int, ...]
    # None while a seat is still in. Seats that share a place all have the best number: 1, 2, 2, 4.
    places: tuple[int | None, ...]
    finished_deals: tuple[Deal, ...] = ()
    tie_break: bool = False
    # Time is up: the standing after the deal in play decides, and level players share a place.
    is_last_deal: bool = False
    # Under re-entry, between deals: who has still to choose, and the total they would return at.
    choosing: tuple[int, ...] = ()
    re_entry_total: int = 0
    re_entered: frozenset[int] = frozenset()
    # For the score sheet, since returning overwrites a total.
    re_entries: tuple[ReEntry, ...] = ()
    score_lines: tuple[ScoreLine, ...] = ()

    @classmethod
    def start(cls, terms: Terms, chance: Chance) -> "Match":
        seats = range(terms.seats)
        dealer = chance.shuffled(seats, "dealer")[0]
        deal = _deal(terms, chance, number=1, dealer=dealer, seats=seats)
        zeros = (0,) * terms.seats
        return cls(terms, deal, points=zeros, deals_won=zeros, places=(None,) * terms.seats)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place is None]

    @property
    def turn(self) -> int:
        return self.choosing[0] if self.choosing else self.deal.turn

    @property
    def is_over(self) -> bool:
        return None not in self.places

    @property
    def last_played_deal(self) -> Deal:
        """The deal that holds the latest move: the one before, until the new one has a move."""
        return (
            self.deal if self.deal.history or not self.finished_deals else self.finished_deals[-1]
        )

    def position(self, seat: int) -> Position:
        """All that a seat knows, with the score."""
        position, order = self.deal.position(seat), self.deal.order_from(seat)
        if self.tie_break:
            return position
        points, won = (tuple(of[s] for s in order) for of in (self.points, self.deals_won))
        return replace(position, match=Standing(self.terms.mode, self.terms.target, points, won))

    def deals_played(self, seat: int) -> int:
        """Those that were scored, which a tie-break is not."""
        is_settled = self.tie_break and self.deal.is_over
        return sum(seat in deal.hands for deal in self.finished_deals[: -1 if is_settled else None])

    def play(self, move: str) -> "Match":
        """Make a move for the seat whose turn it is. The next deal follows by itself."""
        if self.choosing:
            return self._choose(move.strip().lower())
        return self._continue_from(self.deal.play(move))

    def time_out(self, move: str) -> "Match":
        """Finish a turn that has run out of time, drawing first if the player had not."""
        return (self if self.choosing or self.deal.drawn else self.play(DRAW)).play(move)

    def call_last_deal(self) -> "Match":
        return replace(self, is_last_deal=True)

    def ruled(self, places: tuple[int, ...]) -> "Match":
        return replace(self, places=places, choosing=())

    def resign(self, seat: int) -> "Match":
        match = self._place({seat: 0})
        if self.choosing:
            return match._without_chooser(seat)
        deal = self.deal.without_seat(seat)
        return replace(match, deal=deal) if match.is_over else match._continue_from(deal)

    def _continue_from(self, deal: Deal) -> "Match":
        match = replace(self, deal=deal)
        if not deal.is_over:
            return match
        match = replace(match, finished_deals=(*self.finished_deals, deal))
        if self.tie_break:
            return match._write_down(totals=None)._settle_tie_break()
        match = match._score()
        match = match._write_down(totals=match.points)
        if self.is_last_deal:
            return match._place(match._standing())
        if self.terms.mode is Mode.DEALS:
            return match._after_deals()._deal_again()
        match = match._offer_re_entry()
        return match if match.choosing else match._after_points()._deal_again()

    def _offer_re_entry(self) -> "Match":
        below = [self.points[s] for s in self.still_in if self.points[s] < self.terms.target]
        if HouseRule.RE_ENTRY not in self.terms.rules or self.terms.pairs or len(below) < 2:
            return self
        out = (seat for seat in self.still_in if self.points[seat] >= self.terms.target)
        choosing = tuple(seat for seat in out if seat not in self.re_entered)
        return replace(self, choosing=choosing, re_entry_total=max(below))

    def _choose(self, choice: str) -> "Match":
        seat, match = self.turn, self
        if choice == RE_ENTER:
            points = (*self.points[:seat], self.re_entry_total, *self.points[seat + 1 :])
            re_entry = ReEntry(seat, self.deal.number, self.points[seat], self.re_entry_total)
            match = replace(self, points=points, re_entered=self.re_entered | {seat})
            match = replace(match, re_entries=(*self.re_entries, re_entry))
        elif choice != RETIRE:
            raise IllegalMove(Fault.MUST_CHOOSE)
        return match._without_chooser(seat)

    def _without_chooser(self, seat: int) -> "Match":
        rest = () if self.is_over else tuple(other for other in self.choosing if other != seat)
        match = replace(self, choosing=rest)
        return match if rest or match.is_over else match._after_points()._deal_again()

    def _score(self) -> "Match":
        deal = self.deal
        return replace(
            self,
            points=tuple(
                paid + deal.owed(seat) if seat in deal.hands else paid
                for seat, paid in enumerate(self.points)
            ),
            deals_won=tuple(won + deal.is_won_by(seat) for seat, won in enumerate(self.deals_won)),
        )

    def _write_down(self, totals: tuple[int, ...] | None) -> "Match":
        deal, seats = self.deal, range(self.terms.seats)
        pays = tuple(deal.owed(seat) if seat in deal.hands else None for seat in seats)
        line = ScoreLine(deal.number, deal.closer, pays, totals)
        return replace(self, score_lines=(*self.score_lines, line))

    def _after_points(self) -> "Match":
        totals = {seat: self.points[seat] for seat in self.still_in}
        out = {seat: total for seat, total in totals.items() if total >= self.terms.target}
        return self._decide(totals) if out == totals else self._place(out)

    def _after_deals(self) -> "Match":
        deals_left = self.terms.target - self.deal.number
        lead = abs(self.deals_won[0] - self.deals_won[1])
        if deals_left and not (self.terms.sides == 2 and lead > deals_left):
            return self
        return self._decide(self._standing())

    def _standing(self) -> dict[int, int]:
        """For each seat still in, how many are ahead of it."""
        by_deals = self.terms.mode is Mode.DEALS
        marks = {
            seat: (-self.deals_won[seat] * by_deals, self.points[seat]) for seat in self.still_in
        }
        order = sorted(marks.values())
        return {seat: order.index(mark) for seat, mark in marks.items()}

    def _decide(self, scores: Mapping[int, int]) -> "Match":
        """End the match on the lowest score, or keep those who share it for a tie-break."""
        best = min(scores.values())
        match = self._place({seat: score for seat, score in scores.items() if score > best})
        return match if match.is_over else replace(match, tie_break=True)

    def _settle_tie_break(self) -> "Match":
        # A closer pays nothing, and `min` leaves a level score to the order of the lot.
        winner = min(self.deal.chance.shuffled(self.still_in, "lot"), key=self.deal.owed)
        winners = self.deal.team(winner)
        return self._place({seat: 0 for seat in self.still_in if seat not in winners})

    def _place(self, scores: Mapping[int, int]) -> "Match":
        """Give these seats' sides the lowest free places, a lower score first. The last wins."""
        side_of = self.terms.side_of
        leaving = {side_of(seat): score for seat, score in scores.items()}
        staying = {side_of(seat) for seat in self.still_in} - leaving.keys()
        placed = {
            side: 1 + len(staying) + sum(other < score for other in leaving.values())
            for side, score in leaving.items()
        }
        if len(staying) == 1:
            placed[staying.pop()] = 1
        places = (placed.get(side_of(seat), place) for seat, place in enumerate(self.places))
        return replace(self, places=tuple(places))

    def _deal_again(self) -> "Match":
        if self.is_over:
            return self
        seats, last = self.still_in, self.deal
        dealer = left_of(last.dealer, seats)
        deal = _deal(self.terms, last.chance, number=last.number + 1, dealer=dealer, seats=seats)
        return replace(self, deal=deal)


def _deal(terms: Terms, chance: Chance, *, number: int, dealer: int, seats: Sequence[int]) -> Deal:
    return Deal.start(
        chance, number=number, dealer=dealer, seats=seats, rules=terms.rules, pairs=terms.pairs
    )


def are_places(places: Sequence[int]) -> bool:
    """Whether these could be a result, such as 2 1 3 or 1 2 2 4."""
    return all(place == 1 + sum(other < place for other in places) for place in places)
