"""Ratings, changed in the transaction that ends a match and so exactly once."""

from django.dispatch import receiver
from openskill.models import PlackettLuce

from games.table.state import Status, TableState

from . import store
from .models import Rating, RatingChange, Table

STARTING_VALUE = 1500
_POINTS_PER_MU = 40

# A deal is mostly luck, so one result says less than the library's default assumes.
_model = PlackettLuce(beta=25 / 2)


@receiver(store.table_changed)
def rate(table_id: int, before: TableState, after: TableState, **kwargs: object) -> None:
    if before.status is not Status.PLAYING or after.status is not Status.FINISHED:
        return
    if after.void or after.is_ruled or any(player.person.is_bot for player in after.players):
        return
    assert after.match
    places = {
        player.person.id: place
        for player, place in zip(after.players, after.match.places, strict=True)
        if player.came and place
    }
    if len(places) > 1 and Table.objects.filter(pk=table_id, may_be_rated=True).exists():
        _apply(table_id, places)


def _apply(table_id: int, places: dict[int, int]) -> None:
    new = {"mu": _model.mu, "sigma": _model.sigma, "value": STARTING_VALUE}
    # In one order, so that two matches that end together cannot deadlock.
    ratings = [
        Rating.objects.select_for_update().get_or_create(user_id=user_id, defaults=new)[0]
        for user_id in sorted(places)
    ]
    teams = [[_model.rating(rating.mu, rating.sigma)] for rating in ratings]
    results = _model.rate(teams, ranks=[places[rating.user_id] for rating in ratings])
    for rating, (result,) in zip(ratings, results, strict=True):
        value = round(STARTING_VALUE + (result.mu - _model.mu) * _POINTS_PER_MU)
        RatingChange.objects.create(
            table_id=table_id, user_id=rating.user_id, before=rating.value, after=value
        )
        rating.mu, rating.sigma, rating.value = result.mu, result.sigma, value
        rating.matches += 1
        rating.save()
