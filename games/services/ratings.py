"""Ratings, changed in the transaction that ends a match and so exactly once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, groupby
from math import lcm
from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating

from games.models import PairsRating, Rating, RatingChange, Strength
from games.storage.table_facts import MatchEnded
from games.table.state import TableState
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
    if table.setup.terms.pairs:
        _rate_the_pairs(table_id, table, rated)
        return
    seats = [
        (player, place)
        for player, place in zip(table.players, table.match.places, strict=True)
        if player.person.id in rated and place
    ]
    places = {player.person.id: place for player, place in seats}
    quitters = {player.person.id for player, _ in seats if rivalries.gave_up_early(player)}
    _apply(table_id, places, rivalries.count_match(places, quitters))


def rating_after(user_id: int, places: Mapping[int, int], old: Mapping[int, Rating]) -> Strength:
    """This player's new rating, not yet saved. `places` and `old` are by user id."""
    results = []
    for order in _orders(places):
        teams = [[_model.rating(old[pk].mu, old[pk].sigma)] for pk in order]
        results += _model.rate(teams)[order.index(user_id)]
    return _moved_to(old[user_id], results)


def _rate_the_pairs(table_id: int, table: TableState, active: Collection[int]) -> None:
    """A match that anyone missed altogether, or that ended level, rates nobody."""
    assert table.match
    places = table.match.places
    if not all(player.came for player in table.players) or 2 not in places:
        return
    teams = [table.team_of(places.index(place)) for place in (1, 2)]
    ids = [[player.person.id for player in team] for team in teams]
    old = {pk: PairsRating(user_id=pk, **_NEW) for pk in chain(*ids)}
    old |= PairsRating.objects.in_bulk(list(old))
    before = [[_model.rating(old[pk].mu, old[pk].sigma) for pk in team] for team in ids]
    after = dict(zip(chain(*ids), chain(*_model.rate(before)), strict=True))
    still_here = ([player for player in team if player.person.id in active] for team in teams)
    for user_id in rivalries.count_match_in_pairs(*still_here):
        _store(table_id, old[user_id], _moved_to(old[user_id], [after[user_id]]))


def _moved_to(old: Strength, results: Sequence[PlackettLuceRating]) -> Strength:
    mu = fmean(result.mu for result in results)
    return type(old)(
        user_id=old.user_id,
        mu=mu,
        sigma=fmean(result.sigma for result in results),
        value=round(STARTING_VALUE + (mu - _model.mu) * _POINTS_PER_MU),
        matches=old.matches + 1,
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
        _store(table_id, old[user_id], new)


def _store(table_id: int, old: Strength, new: Strength) -> None:
    new.save()
    RatingChange.objects.create(
        table_id=table_id, user_id=old.user_id, before=old.value, after=new.value
    )
