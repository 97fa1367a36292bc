from games.scala40.bots import expert
from games.scala40.bots.reading import Reading
from games.scala40.notation import read_cards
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


def test_in_a_match_to_points_it_lays_what_it_would_hold_for_one_deal():
    hand, to_101 = "8C 8D 8H 2H 2C 9D 7C", {"mode": "points", "target": 101, "points": [0, 0]}
    assert "meld" not in expert.choose_move(facing(3, hand))
    assert "meld" in expert.choose_move(facing(3, hand, match=to_101))
