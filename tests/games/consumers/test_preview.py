import pytest

from games.consumers.preview import preview
from portal.refusals import Refusal
from tests.support.tables import playing, rigged


def ask(move="", select="", **cards):
    state = rigged(playing(), **cards)
    return preview(state, person_id=state.players[state.turn].person.id, move=move, select=select)


def test_a_draft_short_of_forty_shows_its_points_and_allows_no_discard():
    draft = ask("meld QH KH AH", hand="QH KH AH 2C 5D", opened=False)
    assert (draft["opening_points"], draft["hand"], draft["discards"]) == (31, "2C 5D", [])


def test_it_says_where_each_card_can_go_and_which_may_be_discarded():
    draft = ask(hand="8H 7D X 2C", table=["5H 6H 7H", "7C X=7D 7S"])
    assert draft["places"] == {
        "8H": ["attach 8H 1"],
        "7D": ["swap 7D 2"],
        "X": ["attach X=4H 1", "attach X=8H 1"],
    }
    assert draft["discards"] == ["2C"]


@pytest.mark.parametrize(
    ("select", "melds"),
    [
        ("4S 6S X", ["meld 4S X=5S 6S"]),
        ("6S 7S X", ["meld X=5S 6S 7S", "meld 6S 7S X=8S"]),
        ("4S 6S 7S", []),
    ],
)
def test_a_selection_offers_one_meld_for_each_meaning_of_its_joker(select, melds):
    assert ask(select=select, hand="4S 6S 7S X 2C")["melds"] == melds


def test_a_draw_cannot_be_previewed():
    with pytest.raises(Refusal, match="bad_notation"):
        ask("draw", hand="2C 3C", drawn=False)


@pytest.mark.parametrize(("drawn", "is_dead_end"), [(True, True), (False, False)])
def test_laying_the_last_card_is_a_dead_end_only_after_a_draw(drawn, is_dead_end):
    draft = ask("meld 2C 3C 4C", hand="2C 3C 4C", drawn=drawn)
    assert (bool(draft["dead_end"]), draft["complete"]) == (is_dead_end, not is_dead_end)
