"""Before a change to a series touches what is listed, staff see what it will do, and choose."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from tests.support.event_scenes import EVENTS, SERIES, director, words
from tests.support.staging import form_for, player
from tournaments.entries import registration
from tournaments.lifecycle import directing, series
from tournaments.models import Series, Tournament

pytestmark = pytest.mark.usefixtures("audited")

MONDAY, WEDNESDAY = 0, 2


@pytest.fixture
def it_is(monkeypatch):
    """Sets the day in June 2026, which begins on a Monday."""

    def set_clock(day, hour=12):
        moment = datetime(2026, 6, day, hour, tzinfo=ZoneInfo("Europe/Rome"))
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_clock


@pytest.fixture
def save(admin_client, it_is):
    """On Friday the 5th there is a series on Mondays. Returns a way to post its page."""
    it_is(5)
    fields = form_for(Series(name="Serale"), weekdays=[MONDAY], at="23:45")
    admin_client.post(f"{SERIES}/add/", fields)
    path = f"{SERIES}/{Series.objects.get().pk}/change/"
    assert 'name="previews"' in admin_client.get(path).text

    def post(choice=None, **changes):
        fields = form_for(Series.objects.get(), **{"previews": "on"} | changes)
        answer = admin_client.post(path, fields)
        return (
            admin_client.post(path, fields | {"reach": key(answer, choice)}) if choice else answer
        )

    return post


def key(page, choice):
    return re.search(f'name="reach" value="({choice}-\\w+)"', page.text)[1]


def listed():
    events = Tournament.objects.filter(status="open").order_by("starts_at")
    return [f"{timezone.localtime(event.starts_at):%a %-d %H:%M}" for event in events]


def enter():
    pk = Tournament.objects.filter(status="open").latest("starts_at").pk
    registration.enter(tournament_id=pk, user=player("anna"))
    return pk


@pytest.mark.parametrize("previews", ["on", None])
def test_a_new_day_in_a_week_with_an_entrant_is_shown_first_and_nothing_is_saved(save, previews):
    enter()
    page = words(save(weekdays=[WEDNESDAY], previews=previews).text)
    assert "Monday 8 June, 23:45 CEST has entrants" in page
    assert "Wednesday 10 June, 23:45 CEST is listed" in page
    assert (Series.objects.get().weekdays, listed()) == ([MONDAY], ["Mon 8 23:45"])


def test_staff_may_have_both_days_that_week(save):
    enter()
    save("at_once", weekdays=[WEDNESDAY])
    assert listed() == ["Mon 8 23:45", "Wed 10 23:45"]


def test_or_only_the_one_that_was_entered_whatever_they_edit_later(save, it_is):
    pk = enter()
    save("sparing", weekdays=[WEDNESDAY])
    save("at_once", buy_in=5)
    assert listed() == ["Mon 8 23:45"]
    it_is(9)
    directing.cancel(pk)
    series.plan_ahead()
    assert listed() == ["Wed 17 23:45"]


@pytest.mark.parametrize(("choice", "first"), [("sparing", "Wed 17"), ("at_once", "Wed 10")])
def test_a_skipped_week_returns_only_if_staff_say_so(save, choice, first):
    directing.cancel(Tournament.objects.get().pk)
    series.plan_ahead()
    save(choice, weekdays=[WEDNESDAY])
    assert listed() == [f"{first} 23:45"]


@pytest.mark.parametrize("previews", ["on", None])
def test_a_time_that_has_passed_does_not_silently_cancel_tonight(save, it_is, previews):
    it_is(8, hour=18)
    page = words(save(at="11:30", previews=previews).text)
    assert "Monday 8 June, 23:45 CEST is cancelled" in page
    assert listed() == ["Mon 8 23:45"]
    save("later", at="11:30")
    assert listed() == ["Mon 8 23:45", "Mon 15 11:30"]


def test_an_answer_holds_only_for_what_was_shown(save):
    answer = key(save(buy_in=5), "at_once")
    enter()
    assert "has entrants" in save(buy_in=5, reach=answer).text
    assert Series.objects.get().buy_in == 0


def test_hours_of_registration_are_bounded_and_correcting_them_unlists_the_rest(save):
    assert "at most 336 hours" in save(registration_hours=2030).text
    save("at_once", registration_hours=300, weekdays=list(range(7)))
    assert len(listed()) == 13
    enter()
    save("at_once", registration_hours=20)
    series.plan_ahead()
    assert listed() == ["Fri 5 23:45", "Wed 17 23:45"]


def test_an_entered_event_follows_its_series_to_another_director(save):
    pk, dora = enter(), director()
    assert save(director=player("dora").pk).status_code == 302
    assert dora.get(f"{EVENTS}/{pk}/change/").status_code == 200
