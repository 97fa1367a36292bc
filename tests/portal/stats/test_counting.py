"""The pure count of one match."""

from collections import Counter

import pytest

from games.scala40.bots.medium import choose_move
from games.scala40.shuffle import digest
from games.scala40.timeout import forced_discard
from games.table.record import record
from games.table.reducer import apply
from games.table.state import Event, Kind, Status, TableState
from portal.stats.counting import results
from tests.support.apps import SEED
from tests.support.counted import counted_from
from tests.support.tables import people, waiting

# Whoever plays first opens and closes at once: at a casual table, and where the second is absent.
CLOSING_CUT, CLOSING_CUT_ALONE = "3535", "2233"
# At a table of three, the second can close on their second turn.
EARLY_CLOSE_CUT = "286"


class Played:
    """A table in play, with its log."""

    def __init__(self, seats=2, *, bots=0, cut="cut", absent=(), **options):
        self.blank = self.state = TableState(waiting(seats, seated=0, **options).setup)
        self.log = []
        for person in people(seats, bots):
            self.add(Kind.SIT, person)
        for person in people(seats - bots):
            if person.id not in absent:
                self.add(Kind.READY, person, digest(cut))
        if absent:
            self.add(Kind.START)

    def add(self, kind, person=None, text=""):
        self.log.append(Event(kind, 0, person, text))
        self.state = apply(self.state, self.log[-1])
        return self

    @property
    def mover(self):
        return self.state.players[self.state.turn].person

    def turn(self, kind=Kind.MOVE, *, is_idle=False):
        match = self.state.match
        if match.choosing:
            return self.add(kind, self.mover, "reenter")
        if kind is Kind.TIMEOUT:
            return self.add(kind, self.mover, str(forced_discard(match.deal)))
        if is_idle:
            text = str(forced_discard(match.deal)) if match.deal.drawn else "draw"
        else:
            text = choose_move(match.deal.position(match.turn))
        self.add(kind, self.mover, text)
        return self.turn(kind, is_idle=is_idle) if text == "draw" else self

    def play(self, deals=99, kinds=None, **how):
        """`kinds` says by id who is played for, and how."""
        while self.state.status is Status.PLAYING and len(self.state.match.finished_deals) < deals:
            self.turn((kinds or {}).get(self.mover.id, Kind.MOVE), **how)
        return self

    @property
    def counts(self):
        return {f"p{each.user_id}": each.counts for each in results(self.blank, self.log)}

    def each(self, count):
        return [counts[count] for _, counts in sorted(self.counts.items())]


def test_the_counts_are_those_of_the_game_record():
    seen, re_entries = Counter(), 0
    for table in (
        Played(2, target=5),
        Played(6, target=3),
        Played(4, mode="points", target=101, rules=["re_entry"]),
        Played(3, mode="points", target=151, rules=["long_runs", "free_take", "double_close"]),
    ):
        table.play()
        assert table.counts == counted_from(record(table.state, table.log))
        seen += sum(table.counts.values(), Counter())
        re_entries += len(table.state.match.re_entries)
    assert min(seen["jokers"], seen["deals"] - seen["opened"], re_entries) > 0


@pytest.mark.parametrize(("rules", "paid"), [([], 100), (["double_close"], 200)])
def test_someone_who_never_had_a_turn_is_caught_unopened_and_pays_as_on_the_sheet(rules, paid):
    table = Played(seed=SEED, cut=CLOSING_CUT, rules=rules)
    closer = table.mover.name
    counts = table.turn().counts
    assert counts.pop(closer) == Counter(won=1, deals=1, closed=1, opened=1, turns_to_open=1)
    [other] = counts.values()
    assert (other["deals"], other["opened"], other["points"]) == (1, 0, paid)


def test_a_blocked_deal_counts_with_no_closer_and_its_tie_break_decides_only_the_win():
    table = Played().play(deals=1, is_idle=True).play()
    assert table.state.match.tie_break
    first_deal = record(table.state, table.log)
    del first_deal["deals"][1:]
    assert table.counts == counted_from(first_deal)
    assert (table.each("deals"), table.each("closed")) == ([1, 1], [0, 0])
    assert (table.each("points"), sorted(table.each("won"))) == ([100, 100], [0, 1])


@pytest.mark.parametrize("leaving", [Kind.RESIGN, Kind.FORFEIT])
def test_someone_who_leaves_keeps_the_deals_that_they_finished(leaving):
    table = Played(3, target=3).play(deals=1).turn().turn().add(leaving, people(3)[0]).play()
    assert (table.each("deals"), table.each("won")[0]) == ([1, 3, 3], 0)


@pytest.mark.parametrize(("turns", "won"), [(4, 0), (6, 1)])
def test_a_match_given_up_has_no_deal_and_is_won_only_after_real_play(turns, won):
    table = Played()
    for _ in range(turns):
        table.turn()
    assert table.add(Kind.RESIGN, people(2)[1]).counts == {"p1": Counter(won=won), "p2": Counter()}


@pytest.mark.parametrize("kind", [Kind.STAND_IN, Kind.TIMEOUT])
def test_a_deal_played_mostly_for_someone_is_left_out_for_them_alone(kind):
    table = Played(3, target=2).play(deals=1).play(kinds={1: kind})
    assert table.each("deals") == [1, 2, 2]


@pytest.mark.parametrize(("missed", "deals"), [(1, 1), (2, 0)])
def test_half_of_the_turns_is_enough_for_a_deal_to_count(missed, deals):
    table = Played(3, cut=EARLY_CLOSE_CUT)
    first = table.mover.name
    table.turn(Kind.TIMEOUT).turn(is_idle=True).turn(is_idle=True)
    table.turn(Kind.TIMEOUT if missed == 2 else Kind.MOVE, is_idle=True).turn()
    assert table.counts[first]["deals"] == deals


def test_a_no_show_has_no_deal_even_if_it_ends_before_their_turn():
    table = Played(cut=CLOSING_CUT_ALONE, arranged=True, absent=[2]).turn()
    assert table.each("deals") == [1, 0]


@pytest.mark.parametrize(
    ("bots", "opponents"), [(0, ["people"] * 3), (1, ["mixed"] * 2), (2, ["expert"])]
)
def test_only_people_are_counted_and_a_level_is_met_only_alone(bots, opponents):
    table = Played(3, bots=bots, bot_level="expert").add(Kind.RULING, text="1 2 3")
    assert [each.opponents for each in results(table.blank, table.log)] == opponents


def test_a_log_with_no_result_is_refused():
    for table in (Played().turn(), Played().turn().add(Kind.VOID)):
        with pytest.raises(ValueError, match="does not end in a result"):
            results(table.blank, table.log)
