from dataclasses import replace

import pytest

from games.scala40.bots import LEVELS
from games.scala40.faults import IllegalMove
from games.scala40.house_rules import CLUB, HouseRule
from games.scala40.match import Match, Mode, Terms
from games.scala40.notation import read_cards
from games.scala40.shuffle import Chance
from games.scala40.turn import judge
from tests.support.positions import position

ROYALS = "KC KD KH QC QD QH"
STALLED = [[1 - turn % 2, "take 2D; discard 3D"] for turn in range(7)]


@pytest.mark.parametrize(
    ("rule", "seen", "move", "online", "house"),
    [
        ("always_draw", {"hand": "8H", "drawn": False}, "attach 8H 1", None, "must_draw"),
        (
            "no_first_round_close",
            {"hand": ROYALS, "opened": False, "drawn": False},
            "meld KC KD KH; meld QC QD QH",
            None,
            "early_close",
        ),
        (
            "no_first_round_close",
            {"hand": f"{ROYALS} 2C", "opened": False},
            "meld KC KD KH; meld QC QD QH; discard 2C",
            None,
            "early_close",
        ),
        (
            "no_first_round_close",
            {"hand": f"{ROYALS} 2C", "opened": False, "history": [[0, "discard 9C"]]},
            "meld KC KD KH; meld QC QD QH; discard 2C",
            None,
            None,
        ),
        (
            "free_take",
            {"hand": "2C 9S", "drawn": False},
            "take 9S; discard 2C",
            "taken_card_unused",
            None,
        ),
        (
            "free_take",
            {"hand": "2C 9S", "drawn": False},
            "take 9S; discard 9S",
            "taken_card_unused",
            "discard_taken",
        ),
        (
            "free_take",
            {"hand": "9S", "drawn": False},
            "take 9S; discard 9S",
            "taken_card_unused",
            None,
        ),
        (
            "free_take",
            {"hand": "8H", "drawn": False},
            "take 9S; discard 8H",
            "taken_card_unused",
            None,
        ),
        (
            "free_take",
            {"hand": "2C", "drawn": False, "opened": False},
            "take 9S; discard 2C",
            "taken_card_unused",
            "taken_card_unused",
        ),
        (
            "free_take",
            {"hand": "2C", "drawn": False, "history": STALLED[:5]},
            "take 9S; discard 2C",
            "taken_card_unused",
            None,
        ),
        (
            "free_take",
            {"hand": "2C", "drawn": False, "history": STALLED},
            "take 9S; discard 2C",
            "taken_card_unused",
            "must_draw",
        ),
        (
            "take_when_opened",
            {"hand": f"9C 9D {ROYALS}", "drawn": False, "opened": False},
            "take 9S; meld 9C 9D 9S; meld KC KD KH; discard QC",
            None,
            "not_opened",
        ),
        (
            "take_when_opened",
            {"hand": "9C 9D 2C 3D", "drawn": False},
            "take 9S; meld 9C 9D 9S; discard 2C",
            None,
            None,
        ),
    ],
)
def test_a_house_rule_changes_what_a_turn_may_be(rule, seen, move, online, house):
    def fault(rules):
        try:
            judge(position(table=["5H 6H 7H"], pile="9S", rules=rules, **seen), move)
        except IllegalMove as refusal:
            return refusal.fault
        return None

    assert (fault([]), fault([rule])) == (online, house)


@pytest.mark.parametrize(
    ("hand", "pile", "move", "fault"),
    [
        ("5H 2C 9D", "", "swap 5H 1; discard 2C", "joker_unplayed"),
        ("5H", "", "swap 5H 1; discard X", "joker_unplayed"),
        ("5H 2C 9D", "", "swap 5H 1; attach X=8H 1; discard 2C", None),
        ("X 5H 2C 9D", "", "swap 5H 1; attach X=8H 1; discard 2C", None),
        ("X 5H 2C 9D", "", "swap 5H 1; discard 2C", "joker_unplayed"),
        ("X 2C 9D", "", "discard 2C", None),
        ("2C 9D", "X", "take X; discard 2C", None),
        ("2C 9D", "5H", "take 5H; swap 5H 1; discard 2C", "joker_unplayed"),
    ],
)
def test_only_a_joker_from_the_table_must_be_played_at_once(hand, pile, move, fault):
    rules = ["joker_at_once", "free_take"]
    seen = position(hand, ["X=5H 6H 7H"], drawn=not pile, pile=pile, rules=rules)
    assert judge(replace(seen, rules={HouseRule.FREE_TAKE}), move).has_discarded
    if fault:
        with pytest.raises(IllegalMove, match=fault):
            judge(seen, move)
    else:
        assert judge(seen, move).has_discarded


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_takes_or_swaps_what_these_rules_forbid(level):
    could_open = position(
        f"9C 9D {ROYALS}", opened=False, drawn=False, pile="9S", rules=["take_when_opened"]
    )
    assert LEVELS[level](could_open) == "draw"
    nowhere_for_it = position("KS 2C", ["KC KD KH X=KS"], rules=["joker_at_once"])
    assert LEVELS[level](nowhere_for_it) == "discard 2C"


@pytest.mark.parametrize("limit", [201, 301, 501])
def test_a_higher_limit_puts_out_whoever_reaches_it(limit):
    assert closed([], (0, limit - 101, limit - 100), target=limit).places == (None, None, 3)


def about_to_close(rules, points, *, opened=False, target=101):
    """Seat 0 is to move and can close; the others have not opened."""
    match = Match.start(Terms(len(points), Mode.POINTS, target, frozenset(rules)), Chance.of("s"))
    hands = {**match.deal.hands, 0: read_cards(ROYALS)}
    deal = replace(match.deal, turn=0, hands=hands, opened=frozenset({0} if opened else ()))
    return replace(match, deal=deal, points=points)


def closed(*arguments, **options):
    return about_to_close(*arguments, **options).play("meld KC KD KH; meld QC QD QH")


@pytest.mark.parametrize(("opened", "pays"), [(False, 200), (True, 100)])
def test_a_double_close_doubles_only_when_opening_and_closing_at_once(opened, pays):
    assert closed([HouseRule.DOUBLE_CLOSE], (0, 0), opened=opened).points == (0, pays)


def test_re_entry_is_at_the_highest_total_reckoned_before_anyone_returns():
    match = closed([HouseRule.RE_ENTRY], (30, 0, 60, 70), target=151)
    assert (match.choosing, match.turn, match.deal.number) == ((2, 3), 2, 1)
    with pytest.raises(IllegalMove, match="must_choose"):
        match.play("draw")
    both = match.play("reenter").play("reenter")
    assert (both.points, both.deal.number, len(both.deal.hands)) == ((30, 100, 100, 100), 2, 4)
    assert match.play("retire").play("reenter").places == (None, None, 4, None)
    assert match.resign(2).time_out("retire").places == (None, None, 4, 3)


def test_re_entry_needs_two_others_still_in_and_is_offered_once():
    assert closed([HouseRule.RE_ENTRY], (0, 50, 60)).is_over
    again = replace(about_to_close([HouseRule.RE_ENTRY], (0, 0, 60)), re_entered=frozenset({2}))
    assert again.play("meld KC KD KH; meld QC QD QH").places == (None, None, 3)


@pytest.mark.parametrize(
    "rules", [frozenset(), CLUB, frozenset(HouseRule)], ids=["online", "club", "all"]
)
def test_every_bot_plays_whole_matches_legally_under_them(rules):
    for seed in range(6):
        match = Match.start(Terms(3 + seed % 4, Mode.POINTS, 101, rules), Chance.of(str(seed)))
        for _ in range(5000):
            if match.is_over:
                break
            bot = list(LEVELS.values())[(match.turn + seed) % len(LEVELS)]
            match = match.play("reenter" if match.choosing else bot(match.position(match.turn)))
        assert match.places.count(1) == 1
