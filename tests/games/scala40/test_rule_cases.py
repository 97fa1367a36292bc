import json
from pathlib import Path

import pytest

from games.scala40 import tools

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("rule-cases.jsonl").read_text().splitlines()
]


def judged(move, hand, *, table=(), pile="2S", opened=True, drawn=True, **more):
    fields = {"hand": hand, "opened": opened, "drawn": drawn, "table": table, "pile": pile}
    return tools.answer(json.dumps({**fields, "move": move, **more}).encode(), tools.judge_tool)


def test_no_worked_case_is_missing():
    assert len(CASES) == 74


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    assert tools.answer(json.dumps(case).encode(), tools.judge_tool) == case["expect"]


@pytest.mark.parametrize(
    "move",
    [
        "MELD 5h x=6h 7H;Discard 2c",
        "  meld   7♥ 5♥ X = 6♥ ;\tdiscard 2♣ ",
        "meld 5♥\ufe0f X=6♥\ufe0f 7♥\ufe0f; discard 2♣\ufe0f",
    ],
)
def test_case_spaces_and_suit_symbols_are_accepted(move):
    assert judged(move, "5H X 7H 2C 3D")["table"] == ["5H X=6H 7H"]


@pytest.mark.parametrize(
    "move",
    [
        "",
        ";",
        "pass",
        "meld",
        "draw",
        "discard",
        "discard 1H",
        "discard 2C 3D",
        "discard X=2C",
        "discard 2C;",
        "attach 8H",
        "attach 8H -1",
        "attach 8H ²",
        "attach 8H " + "9" * 5000,
        "meld 5H X=X 7H",
        "meld 5H 6H=7H",
    ],
)
def test_malformed_moves_are_bad_notation(move):
    assert judged(move, "8H 2C 3D", table=["5H 6H 7H"])["error"] == "bad_notation"


def test_the_earliest_faulty_step_gives_the_code():
    assert judged("attach 8H 9; nonsense", "8H 2C")["error"] == "no_such_meld"
    assert judged("nonsense; attach 8H 9", "8H 2C")["error"] == "bad_notation"


def test_a_take_comes_first_and_once():
    hand = "2H 2D 5C 6C 7C 9D"
    assert judged("meld 5C 6C 7C; take 2S", hand, drawn=False)["error"] == "bad_notation"
    assert judged("take 2S; take 4D", hand, drawn=False, pile="4D 2S")["error"] == "already_drawn"
    assert judged("take 2S", hand, drawn=False, pile="")["error"] == "not_top_discard"


def test_the_copies_of_a_taken_card_are_interchangeable():
    answer = judged("take 2S; meld 2H 2D 2S; discard 2S", "2H 2D 2S 9C", drawn=False)
    assert (answer["hand"], answer["table"]) == ("9C", ["2D 2H 2S"])


def test_a_joker_declared_as_the_taken_card_does_not_use_it():
    answer = judged("take 2S; meld 2H 2D X=2S; discard 9C", "2H 2D X 9C", drawn=False)
    assert answer["error"] == "taken_card_unused"


def test_a_taken_card_may_be_swapped_in():
    answer = judged(
        "take 4H; swap 4H 1; discard 9C", "9C", drawn=False, pile="4H", table=["X=4H 5H 6H"]
    )
    assert (answer["hand"], answer["closed"]) == ("X", False)


def test_a_whole_hand_laid_without_a_draw_must_still_open():
    answer = judged("meld 2C 3C 4C", "2C 3C 4C", opened=False, drawn=False)
    assert answer["error"] == "opening_below_40"


def test_eight_cards_split_into_three_and_five():
    run = "3H 4H 5H 6H 7H 8H 9H 10H"
    assert judged(f"meld {run}; discard 2C", f"{run} 2C")["table"] == [
        "3H 4H 5H",
        "6H 7H 8H 9H 10H",
    ]


def test_an_ace_that_could_take_either_end_goes_low():
    suit = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"
    assert judged(f"meld {suit}; discard 2C", f"{suit} 2C")["table"][0] == "AH 2H 3H"


def test_long_runs_reach_from_ace_to_ace():
    run = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"
    answer = judged("attach X=AH 1; discard 2C", "X 2C", table=[run], rules=["long_runs"])
    assert answer["table"] == [f"{run} X=AH"]
