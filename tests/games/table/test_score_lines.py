"""The score sheet's lines, held against the match's own totals."""

import pytest

from games.scala40.bots.medium import choose_move
from games.scala40.house_rules import HouseRule
from games.scala40.match import Match, Mode, Terms
from games.scala40.shuffle import Chance
from games.table.view import _score_lines


def played(terms, seed):
    match = Match.start(terms, Chance.of(seed))
    while not match.is_over:
        position = None if match.choosing else match.deal.position(match.turn)
        match = match.play(choose_move(position) if position else "reenter")
    return match


@pytest.mark.parametrize("seed", "abc")
def test_each_total_is_the_one_above_it_plus_what_was_paid(seed):
    match = played(Terms(4, Mode.POINTS, 101, frozenset([HouseRule.RE_ENTRY])), seed)
    lines, running = _score_lines(match), [0] * 4
    assert [line["deal"] for line in lines] == list(range(1, match.deal.number + 1))
    assert match.re_entries
    for line in lines:
        running = [total + (paid or 0) for total, paid in zip(running, line["pays"], strict=True)]
        assert line["totals"] == running
        returns = zip(line["re_entered_at"], running, strict=True)
        running = [total if again is None else again for again, total in returns]
    assert tuple(running) == match.points
    assert None in lines[-1]["pays"]


def test_a_tie_break_has_a_line_and_no_totals():
    terms = Terms(2, Mode.DEALS, 1)
    match = Match.start(terms, Chance.of("a"))
    match = Match(terms, match.deal, (9, 9), (1, 1), (None, None), tie_break=True)
    while not match.is_over:
        match = match.play(choose_move(match.deal.position(match.turn)))
    [line] = _score_lines(match)
    assert (line["totals"], line["pays"][line["closer"]], match.points) == (None, 0, (9, 9))
