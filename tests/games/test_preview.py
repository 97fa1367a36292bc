import pytest
from django.utils import translation

from games.preview import preview
from games.scala40.faults import Fault, IllegalMove
from games.scala40.turn import judge
from games.table.refusals import Reason, Refused
from games.wording import explain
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
    with pytest.raises(IllegalMove, match="bad_notation"):
        ask("draw", hand="2C 3C", drawn=False)


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("discard 8H", "L’8♥ si attacca alla scala 5-6-7: non si può scartare."),
        ("discard 7D", "Il 7♦ toglie il jolly al tris di 7: non si può scartare."),
        ("attach 2C 1", "Il 2♣ non si attacca alla scala 5-6-7."),
        ("discard X", "Il jolly non si può scartare."),
    ],
)
def test_a_refusal_is_in_a_players_words(move, sentence):
    state = rigged(playing(), hand="8H 7D X 2C", table=["5H 6H 7H", "7C X=7D 7S"])
    with pytest.raises(IllegalMove) as refused, translation.override("it"):
        judge(state.match.deal.position(state.turn), move)
    with translation.override("it"):
        assert explain(refused.value) == sentence


def test_every_refusal_has_words_of_its_own():
    details = dict.fromkeys(("text", "card", "cards", "number", "meld", "points", "opening"), "…")
    refusals = [*map(Refused, Reason), *(IllegalMove(fault, **details) for fault in Fault)]
    assert len(set(map(explain, refusals))) == len(refusals)
