"""Ratings, changed in the transaction that ends a match and so exactly once."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import lcm
from statistics import fmean

from openskill.models import PlackettLuce

from games.models import Rating, RatingChange
from games.storage.table_facts import (
    MatchEnded,
)
from portal.accounts.models import User
from portal.realtime.facts import before_commit

from . import rivalries

STARTING_VALUE = 1500
_POINTS_PER_MU = 40

# A deal is mostly luck, so one result says less than the library's default assumes.
_model = PlackettLuce(beta=25 / 2)
_NEW = {"mu": _model.mu, "sigma": _model.sigma, "value": STARTING_VALUE}


@before_commit(MatchEnded)
def rate(fact: MatchEnded) -> None:
    table_id, table = fact.table_id, fact.table
    if table.void or table.is_ruled or not table.is_rated:
        return
    assert table.match
    rated = _lock_the_active([player.person.id for player in table.players if player.came])
    seats = [
        (player, place)
        for player, place in zip(table.players, table.match.places, strict=True)
        if player.person.id in rated and place
    ]
    places = {player.person.id: place for player, place in seats}
    quitters = {player.person.id for player, _ in seats if rivalries.gave_up_early(player)}
    _apply(table_id, places, rivalries.count_match(places, quitters))


def rating_after(user_id: int, places: Mapping[int, int], old: Mapping[int, Rating]) -> Rating:
    """This player's new rating, not yet saved. `places` and `old` are by user id."""
    results = []
    for order in _orders(places):
        teams = [[_model.rating(old[pk].mu, old[pk].sigma)] for pk in order]
        results += _model.rate(teams)[order.index(user_id)]
    mu = fmean(result.mu for result in results)
    return Rating(
        user_id=user_id,
        mu=mu,
        sigma=fmean(result.sigma for result in results),
        value=round(STARTING_VALUE + (mu - _model.mu) * _POINTS_PER_MU),
        matches=old[user_id].matches + 1,
    )


def _orders(places: Mapping[int, int]) -> Iterator[list[int]]:
    """Finishing orders in which those who share a place take turns at each of its positions.

    The library's own handling of ties can give a worse place as much as a shared better one.
    """
    best_first = sorted(places, key=lambda pk: places[pk])
    ties = [list(tied) for _, tied in groupby(best_first, key=places.get)]
    for turn in range(lcm(*map(len, ties))):
        yield [tied[(turn + n) % len(tied)] for tied in ties for n in range(len(tied))]


def _lock_the_active(user_ids: list[int]) -> set[int]:
    """An account that was deleted during the match must not get a rating again."""
    # In one order, so that two matches that end together cannot deadlock.
    users = User.objects.filter(pk__in=user_ids, is_active=True).order_by("pk")
    return set(users.select_for_update(no_key=True).values_list("pk", flat=True))


def _apply(table_id: int, places: Mapping[int, int], opponents: Mapping[int, list[int]]) -> None:
    old = {pk: Rating(user_id=pk, **_NEW) for pk in places} | Rating.objects.in_bulk(places)
    for user_id, others in opponents.items():
        new = rating_after(user_id, {pk: places[pk] for pk in (user_id, *others)}, old)
        new.save()
        RatingChange.objects.create(
            table_id=table_id, user_id=user_id, before=old[user_id].value, after=new.value
        )
