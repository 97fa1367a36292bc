from dataclasses import replace

import pytest

from games.learning.hints import hint
from games.scala40.house_rules import HouseRule
from games.scala40.judgement.review import review
from portal.refusals import Refusal
from tests.support.tables import move, playing, rigged, whole_turn


@pytest.mark.parametrize(
    "table", [playing(2), playing(3, bots=1), playing(2, bots=1, arranged=True)]
)
def test_hints_are_refused_anywhere_but_alone_against_bots(table):
    with pytest.raises(Refusal, match="no_hints"):
        hint(table, person_id=table.players[table.turn].person.id)


def test_a_hint_gives_a_move_and_says_why():
    table = playing(2, bots=1)
    table = whole_turn(table) if table.players[table.turn].person.is_bot else table
    advice = hint(table, person_id=1)
    assert advice["move"] == "draw"
    assert "only to open with it" in advice["why"]


def test_a_hint_gives_the_tables_own_reason_for_drawing():
    table = playing(2, bots=1, rules=frozenset({HouseRule.TAKE_WHEN_OPENED}))
    table = whole_turn(table) if table.players[table.turn].person.is_bot else table
    assert "only after you have opened" in hint(table, person_id=1)["why"]


def to_move(hand, *, other_holds, **terms):
    table = playing(2, bots=1, **terms)
    table = whole_turn(table) if table.players[table.turn].person.is_bot else table
    table = rigged(table, hand=hand, opened=False)
    deal, other = table.match.deal, 1 - table.turn
    hands = {**deal.hands, other: deal.hands[other][:other_holds]}
    deal = replace(deal, hands=hands, opened=frozenset({other} if other_holds < 13 else ()))
    return replace(table, match=replace(table.match, deal=deal))


def test_it_opens_when_there_is_danger_and_says_so_when_it_waits():
    hand = "QH KH AH 5C 5D 5S 2C 9D"
    in_danger = hint(to_move(hand, other_holds=1, mode="points", target=101), person_id=1)
    assert "That opens with 46 points. You are left with " in in_danger["why"]
    at_ease = hint(to_move(hand, other_holds=13), person_id=1)
    assert "meld" not in at_ease["move"]
    assert "You could open." in at_ease["why"]
    assert "risks the 100" in at_ease["why"]


@pytest.mark.parametrize("in_a_hurry", [False, True])
def test_the_coach_would_not_mark_a_hint(in_a_hurry):
    table, marks = playing(2, bots=1, mode="points", target=101), []
    while table.match.deal.number < 3 and table.turn is not None:
        advice = None
        if not table.players[table.turn].person.is_bot:
            advice = hint(table, person_id=1, in_a_hurry=in_a_hurry)["move"]
            marks.append(review(table.match.position(table.turn), advice))
        table = move(table, advice)
    assert len(marks) > 20
    assert sum(map(bool, marks)) <= (len(marks) // 10 if in_a_hurry else 0)


def test_a_hint_speaks_of_the_partner_only_when_it_lays_a_meld_and_they_are_nearest_to_closing():
    spoken_of = 0
    for seed in "abcdef":
        table = playing(4, bots=3, pairs=True, mode="points", target=501, seed=seed)
        while table.match.deal.number < 4:
            advice = hint(table, person_id=1) if table.turn == table.seat_of(1) else {"why": ""}
            if "Your partner is near closing" in advice["why"]:
                left, partner, right = table.match.position(table.turn).others
                assert partner.cards < min(left.cards, right.cards, 5)
                assert "meld" in advice["move"] or "attach" in advice["move"]
                spoken_of += 1
            table = move(table)
    assert spoken_of
