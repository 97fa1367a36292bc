import pytest

from games.scala40 import choices
from games.scala40.cards import JOKER
from games.scala40.notation import read_cards, read_meld
from games.scala40.position import Position
from games.scala40.turn import Draft


def draft(hand, *table):
    return Draft.begin(Position(read_cards(hand), True, True, tuple(map(read_meld, table)), ()))


@pytest.mark.parametrize(
    ("cards", "melds"),
    [
        ("7H 5H 6H", ["5H 6H 7H"]),
        ("5H X 7H", ["5H X=6H 7H"]),
        ("QH KH X", ["X=JH QH KH", "QH KH X=AH"]),
        ("KH AH X", ["X=QH KH AH"]),
        ("9C 9D X", ["9C 9D X=9H", "9C 9D X=9S"]),
        ("3H X 5H 6H X 8H", ["3H X=4H 5H 6H X=7H 8H"]),
        ("5H X X", []),
        ("X X X", []),
        ("5H 6H", []),
    ],
)
def test_selected_cards_offer_one_meld_for_each_meaning_of_their_jokers(cards, melds):
    lays = choices.lays(draft(cards), read_cards(cards))
    assert [str(lay) for lay in lays] == [f"meld {meld}" for meld in melds]


def test_a_joker_goes_on_either_end_of_a_meld_that_has_none():
    places = choices.places(draft("X 2C", "5H 6H 7H", "9C 9D X=9S"), JOKER)
    assert list(map(str, places)) == ["attach X=4H 1", "attach X=8H 1"]
