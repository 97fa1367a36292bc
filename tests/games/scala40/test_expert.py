import re

import pytest

from games.scala40 import arena
from games.scala40.bots import expert
from games.scala40.bots.reading import Reading
from games.scala40.notation import read_cards
from games.scala40.review import review
from tests.support.positions import position

TABLE = ["KC KD KH KS", "3S 4S 5S"]


def facing(cards, hand, **more):
    return position(hand, TABLE, others=[{"cards": cards, "opened": True}], **more)


def test_it_counts_live_outs():
    hand = "5H 6H 9D 10D"
    assert expert.choose_move(facing(9, hand, pile="4H 4H 7H 7H")) in ("discard 5H", "discard 6H")
    assert expert.choose_move(facing(9, hand, pile="8D 8D JD JD")) in ("discard 9D", "discard 10D")


def test_it_keeps_a_joker_rather_than_be_left_with_two_cards():
    assert "X" not in expert.choose_move(facing(9, "X 9D 2H QC"))


def test_it_holds_a_meld_until_an_opponent_is_about_to_close():
    hand = "AC AD AH AS 9D 9H 2H 7C"
    assert "meld" in expert.choose_move(facing(1, hand))
    assert "meld" not in expert.choose_move(facing(7, "7D 8D 9D 2H 2C QC 5H"))


def test_it_reads_the_next_players_discards():
    [eight] = read_cards("8H")
    threw = [[1, "draw"], [1, "discard 8D"], [1, "draw"], [1, "discard 9H"]]
    assert (
        Reading(facing(9, "8H", history=threw)).feeds(eight)
        < Reading(facing(9, "8H")).feeds(eight) / 2
    )


@pytest.mark.parametrize("levels", [("expert", "medium"), ("medium", "easy")])
def test_the_arena_gives_a_rate_with_its_interval_and_the_stronger_bot_leads(levels):
    report = arena.report(levels, deals=200, seed="test")
    rate, low, high = map(float, re.findall(r"([\d.]+)%(?! interval)", report))
    assert low < rate < high
    assert rate > 50


def test_a_bot_against_itself_wins_one_deal_of_each_pair():
    assert arena.play_pair(("medium", "medium"), "any").won == (1, 1)


@pytest.mark.parametrize(
    ("hand", "drawn", "opened", "move", "miss"),
    [
        ("6S 2H", True, True, "discard 2H", "close"),
        ("6S 2H", True, True, "attach 6S 2; discard 2H", None),
        ("QC QD QH QS 2H 7D", True, False, "discard 2H", "opening"),
        ("QC QD QH 2H 7D", True, False, "discard 2H", None),
        ("QC QD QH 2H 7D", False, False, "draw", "take_to_open"),
        ("QC QD 2H", False, True, "draw", "take_to_close"),
        ("QC QD 2H 7D", False, True, "draw", None),
    ],
)
def test_the_review_marks_what_can_be_proved(hand, drawn, opened, move, miss):
    seen = position(hand, TABLE, drawn=drawn, opened=opened, pile="" if drawn else "QS")
    finding = review(seen, move)
    assert (finding and finding.miss) == miss
    assert finding is None or review(seen, finding.better) is None
