import pytest
from django.utils import translation

from games.scala40.faults import Fault, IllegalMove
from games.scala40.turn import judge
from games.table.refusals import Reason
from games.wording.moves import advise
from games.wording.refusals import explain, refusal_for
from tests.support.tables import playing, rigged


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
    sentences = [refusal_for(reason).message for reason in Reason]
    sentences += [explain(IllegalMove(fault, **details)) for fault in Fault]
    assert len(set(sentences)) == len(sentences)


def test_advice_is_in_the_imperative_and_names_what_a_joker_stands_for():
    with translation.override("it"):
        assert advise("take 8S; meld 8S X=9S 10S; discard X") == (
            "Prendi 8♠, cala 8♠ jolly (9♠) 10♠, scarta jolly."
        )
