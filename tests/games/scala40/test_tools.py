import json
import subprocess
import sys

import pytest

from games.scala40 import tools

GOOD = {
    "hand": "2C 3D",
    "opened": True,
    "drawn": True,
    "table": [],
    "pile": "",
    "move": "discard 2C",
}

MATCH = {"mode": "points", "target": 101, "points": [62, 15, 88], "deals_won": [1, 2, 0]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": None}, "hand must be a string"),
        ({"hand": ""}, "at least one card"),
        ({"hand": "2C ZZ"}, "hand: 'ZZ' is not a card"),
        ({"hand": "2C 2C", "pile": "2C"}, "only 2 copies of 2C"),
        ({"hand": "X X X X X"}, "only 4 jokers"),
        ({"opened": "yes"}, "opened must be true or false"),
        ({"table": "5H 6H 7H"}, "table must be a list"),
        ({"table": [5]}, "must be a string"),
        ({"table": ["5H 6H 8H"]}, "'5H 6H 8H' is not a meld"),
        ({"table": ["3H 4H 5H 6H 7H 8H"]}, "needs long_runs"),
        ({"rules": ["wild_twos"]}, "'wild_twos' is not one of"),
        ({"rules": [[]]}, "is not one of"),
        ({"move": 3}, "move must be a string"),
    ],
)
def test_a_bad_position_names_its_fault(change, cause):
    answer = tools.answer(json.dumps(GOOD | change).encode(), tools.judge_tool)
    assert (answer["ok"], answer["error"]) == (False, "bad_position")
    assert cause in answer["message"]


def test_judge_holds_a_conversation_without_django():
    lines = [
        b"\xff\xfe",
        b"[" * 100_000,
        b"[]",
        b"{}",
        b"",
        b"\xef\xbb\xbf" + json.dumps(GOOD).encode(),
    ]
    without_site_packages = [sys.executable, "-S", "-m", "games.scala40", "judge"]
    with subprocess.Popen(
        without_site_packages, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as tool:
        answers = []
        for line in lines:
            tool.stdin.write(line + b"\r\n")
            tool.stdin.flush()
            answers.append(json.loads(tool.stdout.readline()))
    assert [answer.get("error") for answer in answers] == ["bad_position"] * 5 + [None]
    assert tool.returncode == 0


def converse(command, *positions, flags=()):
    lines = "".join(json.dumps(position) + "\n" for position in positions)
    program = [sys.executable, *flags, "-m", "games.scala40", *command.split()]
    done = subprocess.run(program, input=lines, capture_output=True, text=True, check=True)
    return list(map(json.loads, done.stdout.splitlines()))


HAND = {"hand": "8H 2C KS", "opened": True, "drawn": True, "table": ["5H 6H 7H"], "pile": "9C"}


def test_solve_answers_with_the_move_and_what_it_leaves_and_goes_on_after_a_bad_line():
    undrawn, solved = converse("solve", HAND | {"drawn": False}, HAND)
    assert (undrawn["error"], solved) == (
        "bad_position",
        {"move": "attach 8H 1; discard KS", "left": 2},
    )


@pytest.mark.parametrize("level", ["easy", "medium", "expert", "master"])
def test_play_answers_with_a_legal_move(level):
    more = {"stock": 61, "others": [{"cards": 13, "opened": False}], "history": [[1, "discard 9c"]]}
    played, drawn, bad = converse(
        f"play --level {level}",
        HAND | more,
        HAND | {"drawn": False},
        HAND | {"history": [[1, "x"]]},
        flags=[] if level == "master" else ["-S"],
    )
    assert converse("judge", HAND | played)[0]["ok"]
    assert (drawn, bad["error"]) == ({"move": "draw"}, "bad_position")


def test_review_marks_a_move_or_passes_it():
    moves = ("discard 2C", "attach 8H 1; discard 2C", "draw")
    closing = HAND | {"hand": "8H 2C", "match": MATCH, "stock": 30}
    missed, sound, twice = converse("review", *(closing | {"move": move} for move in moves))
    assert (missed, sound) == (
        {"mark": "close", "better": moves[1]},
        {"mark": None, "better": None},
    )
    assert twice["ok"] is False


def test_without_numpy_the_master_says_what_it_needs():
    with pytest.raises(subprocess.CalledProcessError) as failure:
        converse("play --level master", HAND, flags=["-S"])
    assert "need numpy" in failure.value.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stock": -1}, "stock: it holds from 0"),
        ({"stock": "9C"}, "stock must be a whole number"),
        ({"match": []}, "match must be an object"),
        ({"match": MATCH | {"mode": "goals"}}, "mode is one of deals, points"),
        ({"match": MATCH | {"target": 0}}, "target is from 1"),
        ({"match": MATCH | {"points": [1]}}, "from 2 to 6 numbers"),
        ({"match": MATCH | {"points": [1, 2]}}, "one number for each seat"),
        ({"match": MATCH | {"points": [1, 2, 10**400]}}, "each of points is from 0"),
        ({"match": MATCH | {"points": [101, 2, 3]}}, "below the target"),
        ({"match": MATCH, "others": [{"cards": 3, "opened": True}] * 3}, "each of others"),
    ],
)
def test_a_bad_score_names_its_fault(change, cause):
    answer = tools.answer(json.dumps(GOOD | change).encode(), tools.review_tool)
    assert cause in answer["message"]


def test_a_seat_that_is_out_may_be_left_in_the_score():
    seen = tools.read_whole_position(GOOD | {"match": MATCH | {"points": [62, 130, 88]}})
    assert (seen.match.points, seen.match.deals_won) == ((62, 88), (1, 0))
