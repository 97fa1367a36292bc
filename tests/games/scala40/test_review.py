import pytest

from games.scala40.review import review
from tests.support.positions import position

TABLE = ["KC KD KH KS", "3S 4S 5S"]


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
