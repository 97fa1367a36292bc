import pytest

from games.learning.hints import hint
from portal.refusals import Refusal
from tests.support.tables import playing, rigged, whole_turn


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
    assert "would not bring you nearer" in advice["why"]
    table = rigged(table, hand="QH KH AH 5C 5D 5S 2C 9D", opened=False)
    assert hint(table, person_id=1)["why"].endswith(
        "discard 9♦. That opens with 46 points. "
        "You are left with 2 points in hand, the fewest possible."
    )
