from collections import Counter
from functools import cache

import pytest

from games.scala40.faults import IllegalMove
from games.scala40.judgement.luck import share_of_hands_beaten
from games.scala40.judgement.review import review
from games.scala40.notation import read_cards
from tests.support.played_on import decisions, first_deal, play_on
from tests.support.positions import position

TABLE = ["KC KD KH KS", "3S 4S 5S"]
SHORT_OF_40 = "QC QD QH 2H 7D 9C 4C 3D 8S 10H 5H AS 6C"
TO_101 = {"mode": "points", "target": 101, "points": [40, 40], "deals_won": [1, 1]}


def facing(cards, hand, table=TABLE, **more):
    history = [[seat, move] for _ in range(6) for seat in (0, 1) for move in ("draw", "discard 2D")]
    others = [{"cards": cards, "opened": True}]
    return position(hand, table, **{"others": others, "history": history} | more)


@pytest.mark.parametrize(
    ("seen", "move", "mark", "why"),
    [
        (facing(5, "6S 2H"), "discard 2H", "close", "closes"),
        (facing(5, "6S 2H"), "attach 6S 2; discard 2H", None, None),
        (facing(5, "QC QD 2H", drawn=False, pile="QS"), "draw", "take_to_close", "closes"),
        (facing(5, "QC QD 2H 7D", drawn=False, pile="9S"), "draw", None, None),
        (
            facing(3, f"{SHORT_OF_40} QS", opened=False, match=TO_101),
            "discard 2H",
            "opening",
            "unopened",
        ),
        (
            facing(1, SHORT_OF_40, opened=False, drawn=False, pile="QS", match=TO_101),
            "draw",
            "take_to_open",
            "unopened",
        ),
        (facing(6, "8H 9H 10H 2C 5D JS QC"), "discard 9H", "discard", "breaks_a_meld"),
        (facing(6, "8H 9H 2C QD"), "discard 9H", "discard", "outs_to_close"),
        (facing(6, "8H 9H 2C 5C JD", drawn=False, pile="10H"), "draw", "take", "takes_and_sheds"),
        (facing(6, "X 9D 2H QC"), "attach X=6S 2; discard QC", "keep_joker", "two_cards"),
        (
            facing(1, "AC AD AH 2H 3D 7C 9C", match=TO_101),
            "discard 9C",
            "lay",
            "points_in_danger",
        ),
    ],
)
def test_it_marks_what_mattered_and_its_own_move_is_sound(seen, move, mark, why):
    finding = review(seen, move)
    assert (finding and finding.mark, finding and finding.why) == (mark, why)
    assert finding is None or review(seen, finding.better) is None


@pytest.mark.parametrize(
    ("move", "fault"), [("draw", "bad_notation"), ("discard 9C", "not_in_hand")]
)
def test_a_move_that_could_not_be_made_is_refused(move, fault):
    with pytest.raises(IllegalMove, match=fault):
        review(facing(5, "8H 2H"), move)


@cache
def reviewed(level, deals):
    made = (one for n in range(deals) for one in decisions(level, first_deal("test", n)))
    return [(match, move, review(match.position(0), move)) for match, move in made]


def test_it_marks_the_easy_bot_often_and_in_many_ways_and_the_master_hardly_ever():
    easy, master = (
        [finding for *_, finding in reviewed(*sample)] for sample in (("easy", 32), ("master", 16))
    )
    assert sum(map(bool, easy)) >= 0.10 * len(easy)
    assert sum(map(bool, master)) <= 0.02 * len(master)
    marks = Counter(finding.mark for finding in easy if finding)
    assert {"discard", "take", "hold"} <= set(marks)


def test_a_reason_never_contradicts_the_move():
    for match, move, finding in reviewed("easy", 32):
        if finding:
            opened = 0 in match.deal.play(move).opened
            assert finding.why not in (
                ("outs_to_open", "unopened") if opened else ("waiting_by_deals",)
            )


def test_played_on_the_better_moves_close_more_deals():
    gained = [
        play_on(match, finding.better, "master")[0] - play_on(match, move, "master")[0]
        for match, move, finding in reviewed("easy", 32)
        if finding
    ]
    assert sum(gained) > 0.05 * len(gained)


def test_luck_ranks_a_hand_among_all_hands():
    rich, poor = "X X AH AD AS 9C 10C JC QC 5D 6D 7D 2S", "2C 2C 5D 5D 8H 8H JS JS KC KC 3H 3H 6S"
    assert share_of_hands_beaten(read_cards(rich)) > 0.95
    assert share_of_hands_beaten(read_cards(poor)) < 0.05
    dealt = [first_deal("luck", number).deal.hands[0] for number in range(100)]
    assert 0.4 < sum(map(share_of_hands_beaten, dealt)) / 100 < 0.6
