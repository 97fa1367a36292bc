import pytest

from games import play, rulings
from games.models import Rating, RatingChange
from tests.support.staging import play_moves, player, started_table

pytestmark = pytest.mark.django_db


def finish_in_order(*names, **options):
    code = started_table(names, **options)
    for name in names[:0:-1]:
        play.resign(code=code, user=player(name))
    return code


def rating(name):
    return Rating.objects.get(user__username=name)


@pytest.mark.parametrize("size", [2, 4, 6])
def test_ratings_follow_the_places_at_any_size_of_table(size):
    names = [f"p{number}" for number in range(size)]
    finish_in_order(*names)
    values = [rating(name).value for name in names]
    assert values == sorted(values, reverse=True)
    assert values[0] > 1500 > values[-1]


def test_a_match_is_rated_once_even_if_its_result_is_corrected():
    code = finish_in_order("anna", "bruno")
    play.act_if_due(code)
    rulings.set_places(code, {player("anna").pk: 2, player("bruno").pk: 1})
    assert (RatingChange.objects.count(), rating("anna").matches) == (2, 1)


def test_matches_with_bots_private_ones_and_aborted_ones_are_unrated():
    play_moves(started_table(["anna", "bruno"], bots=1))
    finish_in_order("anna", "bruno", is_private=True)
    rulings.abort(started_table(["anna", "bruno"]))
    assert not Rating.objects.exists()


def test_a_rating_is_provisional_and_unlisted_for_ten_matches(client):
    for played in range(1, 11):
        finish_in_order("anna", "bruno")
        assert str(rating("anna")).endswith("?") == (played < 10)
        assert ("/players/anna/" in client.get("/players/").text) == (played == 10)
