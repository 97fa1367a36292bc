"""A director cannot help themselves to the house's chips, or to a player's."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from portal.refusals import Refusal
from portal.wallet.selectors import balance
from tests.support.event_scenes import EVENTS, SERIES, buttons, director, do, said, set_result, told
from tests.support.staging import (
    browser_of,
    entered,
    form_for,
    player,
    run_to_the_end,
    running_tournament,
    staff,
    superuser,
    tournament,
)
from tournaments.entries import registration
from tournaments.lifecycle import directing, running, series
from tournaments.models import Entry, Pairing, Series, Tournament

pytestmark = pytest.mark.usefixtures("audited")


def create(client, **fields):
    return client.post(f"{EVENTS}/add/", form_for(Tournament(name="Coppa"), **fields))


def change(client, event, **fields):
    return client.post(f"{EVENTS}/{event.pk}/change/", form_for(event, **fields))


def enter(pk, *names):
    for name in names:
        registration.enter(tournament_id=pk, user=player(name))


def guarantees(**conditions):
    events = Tournament.objects.filter(**conditions).order_by("pk")
    return list(events.values_list("guarantee", flat=True))


def test_a_large_guarantee_takes_the_chips_permission():
    assert "at most 5000 chips" in create(director(), guarantee=1_000_000).text
    create(director("teo", "adjust_chips"), guarantee=1_000_000)
    assert guarantees() == [1_000_000]


def test_small_guarantees_add_up_until_a_week_after_they_are_paid():
    dora = director()
    for _ in range(3):
        answer = create(dora, guarantee=2000, starts_at_0="2099-01-01", starts_at_1="21")
    assert ("at most 1000 chips" in answer.text, guarantees()) == (True, [2000, 2000])
    played, cancelled = Tournament.objects.all()
    enter(played.pk, "anna", "bruno")
    directing.start_now(played.pk)
    run_to_the_end(played.pk)
    directing.cancel(cancelled.pk)
    assert "at most 3000 chips" in create(dora, guarantee=5000).text
    Tournament.objects.update(ended_at=timezone.now() - timedelta(days=8))
    create(dora, guarantee=5000)
    assert guarantees(status="open") == [5000]


def test_a_guarantee_cannot_be_raised_later_nor_one_that_was_granted_be_rearranged(admin_client):
    dora = director()
    create(dora, guarantee=10)
    assert "at most 5000" in change(dora, Tournament.objects.get(), guarantee=9000).text
    change(admin_client, Tournament.objects.get(), guarantee=9000)
    assert "at most 5000" in change(dora, Tournament.objects.get(), max_players=2).text
    change(dora, Tournament.objects.get(), name="Renamed")
    event = Tournament.objects.get()
    assert (event.name, event.guarantee, event.max_players) == ("Renamed", 9000, 8)
    copy = dora.get(f"{EVENTS}/add/?copy={event.pk}").context["adminform"].form
    assert "at most 5000" in create(dora, guarantee=copy["guarantee"].value()).text


def test_a_sit_and_go_reopens_with_no_more_than_is_left(admin_client):
    create(director(), guarantee=2000, max_players=2)
    change(admin_client, Tournament.objects.get(), name="Lampo")
    for _ in range(4):
        enter(pk := Tournament.objects.get(status="open").pk, "dora", "friend")
        run_to_the_end(pk)
    assert (guarantees(), balance(player("dora"))) == ([2000, 2000, 1000, 0, 0], 6000)
    assert any("The next Lampo has a guarantee of 0" in notice for notice in told("dora"))


def test_a_series_lists_no_more_than_is_left():
    dora = director()
    fields = form_for(Series(name="Serale"), weekdays=range(7), at="21", registration_hours=96)
    assert "at most 5000" in dora.post(f"{SERIES}/add/", fields | {"guarantee": 5001}).text
    dora.post(f"{SERIES}/add/", fields | {"guarantee": 2000})
    assert guarantees() == [2000, 2000, 1000, 0]
    path = f"{SERIES}/{Series.objects.get().pk}/change/"
    dora.post(path, form_for(Series.objects.get(), guarantee=5000))
    assert sum(guarantees()) == 5000


@pytest.mark.parametrize(
    "edit", [{"starts_at_0": "2098-01-01"}, {"entry_code": "mine"}, {"max_players": 2}]
)
def test_a_granted_event_cannot_be_edited_into_one_for_friends_but_can_grow(admin_client, edit):
    dora, start = director(), {"starts_at_0": "2099-01-01", "starts_at_1": "21"}
    create(admin_client, guarantee=90_000, director=player("dora").pk, **start)
    assert "at most 5000" in change(dora, Tournament.objects.get(), **start | edit).text
    enter(pk := Tournament.objects.get().pk, "anna", "bruno")
    assert "granted for its own day" in do(dora, pk, "start").text
    change(dora, Tournament.objects.get(), max_players=16, **start)
    assert Tournament.objects.filter(max_players=16, guarantor__username="admin").exists()


@pytest.mark.parametrize("edit", [{"at": "4"}, {"entry_code": "mine"}, {"max_players": 2}])
def test_nor_can_a_granted_series(edit):
    dora = director()
    gala = Series.objects.create(
        name="Gala", weekdays=[0], at=time(21), guarantee=90_000, director=player("dora")
    )
    assert "at most 5000" in dora.post(f"{SERIES}/{gala.pk}/change/", form_for(gala, **edit)).text


def test_a_granted_series_cannot_be_run_through_ahead_of_its_days():
    dora, day = director(), (timezone.localdate().weekday() + 3) % 7
    Series.objects.create(
        name="Gala", weekdays=[day], at=time(21), guarantee=90_000, director=player("dora")
    )
    series.plan_ahead()
    enter(pk := Tournament.objects.get().pk, "anna", "bruno")
    tomorrow = {"starts_at_0": timezone.localdate() + timedelta(1), "starts_at_1": "21"}
    for action, fields in (("start", {}), ("move", tomorrow)):
        assert "granted for its own day" in do(dora, pk, action, **fields).text
    assert said(do(dora, pk, "move", starts_at_0="2099-01-01", starts_at_1="21"))[0][0] == "success"


def test_only_a_holder_of_the_permission_charges_someone_a_buy_in():
    dora, anna = director(), player("anna")
    paid, free = (tournament(director=player("dora"), buy_in=chips) for chips in (900, 0))
    assert "add-entrant" in buttons(dora, free) - buttons(dora, paid)
    assert "takes the permission" in do(dora, paid, "add-entrant", player="anna").text
    assert balance(anna) == 1000
    do(director("dora", "adjust_chips"), paid, "add-entrant", player="anna")
    assert balance(anna) == 100


def test_nobody_rules_on_their_own_table_even_a_superuser_with_nothing_at_stake(admin_client):
    enter(pk := tournament(max_players=2), "admin", "anna")
    running.advance(pk)
    answer = set_result(admin_client, Pairing.objects.get(), admin=1, anna=2)
    assert "their own table" in answer.text
    assert Pairing.objects.get().table.status == "waiting"


def test_a_director_who_plays_for_chips_decides_nothing():
    dora = director()
    hers = {"director": player("dora"), "guarantor": player("dora")}
    pk = entered(3, max_players=4, starts_in=3600, guarantee=100, **hers)
    assert buttons(dora, pk) >= {"add-entrant", "start", "move", "disqualify"}
    enter(pk, "dora")
    assert buttons(dora, pk) == {"announce", "cancel"}
    directing.start_now(pk)
    assert buttons(dora, pk) == {"announce"}
    rivals = Pairing.objects.exclude(bookings__entry__user=player("dora")).get()
    names = map(str, rivals.table.seats.all())
    for answer in (
        do(dora, pk, "cancel"),
        do(dora, pk, "pause"),
        do(dora, pk, "disqualify", entry=Entry.objects.first().pk),
        set_result(dora, rivals, **dict.fromkeys(names, 1)),
    ):
        assert "another member of staff must do this" in answer.text
    assert "are locked" in change(dora, Tournament.objects.get(), wait_seconds=5).text
    registration.withdraw(tournament_id=pk, user=player("dora"), may_forfeit=True)
    assert buttons(dora, pk) == {"announce"}


def test_nor_can_they_remove_a_rival_first_and_enter_afterwards():
    dora = director()
    pk = entered(2, max_players=4, guarantee=100, director=player("dora"))
    do(dora, pk, "disqualify", entry=Entry.objects.first().pk)
    with pytest.raises(Refusal, match="has removed an entrant"):
        enter(pk, "dora")
    assert "has removed an entrant" in do(dora, pk, "add-entrant", player="dora").text


def test_nor_enter_late_when_they_might_have_thinned_the_field():
    director()
    terms = {"format": "swiss", "swiss_rounds": 3, "buy_in": 500, "director": player("dora")}
    directing.start_now(pk := entered(4, max_players=8, starts_in=3600, **terms))
    for name in ("dora", superuser("boss")):
        with pytest.raises(Refusal, match="cannot enter it late"):
            enter(pk, name)
    director("teo")
    enter(pk, "teo", "anna")
    assert Entry.objects.count() == 6


def test_a_moderator_does_not_ban_a_rival_at_another_table():
    enter(pk := entered(3, max_players=4, buy_in=500), staff("mod", "Moderator"))
    ban = f"/admin/accounts/user/{player('entrant0').pk}/do/ban/"
    assert "in a tournament with" in browser_of("mod").get(ban, follow=True).text
    directing.cancel(pk)
    assert browser_of("mod").get(ban).status_code == 200


def test_with_no_chips_at_stake_a_director_may_play_and_direct():
    dora = director()
    pk = running_tournament(1, max_players=2, director=player("dora"))
    enter(pk, "dora")
    running.advance(pk)
    assert buttons(dora, pk) == {"announce", "pause", "disqualify", "cancel"}
    opponent = Entry.objects.exclude(user=player("dora")).get()
    assert "at a table with this player" in do(dora, pk, "disqualify", entry=opponent.pk).text
    assert not Entry.objects.exclude(left_by="").exists()
