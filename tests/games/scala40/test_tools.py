import json
import subprocess
import sys

import pytest

from games.scala40.tools import answer_judge

GOOD = {
    "hand": "2C 3D",
    "opened": True,
    "drawn": True,
    "table": [],
    "pile": "",
    "move": "discard 2C",
}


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
        ({"table": [5]}, "list of strings"),
        ({"table": ["5H 6H 8H"]}, "'5H 6H 8H' is not a meld"),
        ({"table": ["3H 4H 5H 6H 7H 8H"]}, "needs long_runs"),
        ({"rules": ["wild_twos"]}, "'wild_twos' is not one of"),
        ({"rules": [[]]}, "is not one of"),
        ({"move": 3}, "move must be a string"),
    ],
)
def test_a_bad_position_names_its_fault(change, cause):
    answer = answer_judge(json.dumps(GOOD | change).encode())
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
