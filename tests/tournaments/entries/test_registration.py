from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Table
from portal.refusals import Refusal
from portal.wallet import services as wallet
from portal.wallet.selectors import balance, statement, top_up_due
from tests.support.staging import (
    browser_of,
    decide_tables,
    entered,
    player,
    run_to_the_end,
    running_tournament,
    start_time_comes,
    tournament,
)
from tournaments.entries import registration
from tournaments.lifecycle import running
from tournaments.models import Entry, Tournament
from tournaments.progress import progress_of

pytestmark = pytest.mark.usefixtures("audited")


def enter(pk, name="anna", **options):
    return registration.enter(tournament_id=pk, user=player(name), **options)


def withdraw(pk, name="anna", may_forfeit=True):
    registration.withdraw(tournament_id=pk, user=player(name), may_forfeit=may_forfeit)


def test_entering_twice_costs_once_and_withdrawing_refunds():
    pk = tournament(buy_in=100)
    for action, chips in (
        (enter, 900),
        (enter, 900),
        (withdraw, 1000),
        (withdraw, 1000),
        (enter, 900),
    ):
        action(pk)
        assert balance(player("anna")) == chips
    lines = [(line.reason, line.change, line.balance) for line in statement(player("anna"))]
    assert lines[:2] == [("buy_in", -100, 900), ("refund", 100, 1000)]
    assert "Refund: <bdi>Coppa" in browser_of("anna").get("/chips/").text


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"buy_in": 1001}, "The buy-in is 1001 chips and the balance is 1000"),
        ({"starts_in": 7200, "registration_hours": 1}, "not open yet"),
        ({"entry_code": "Aurora"}, "entry code"),
        ({"status": "cancelled"}, "was cancelled"),
    ],
)
def test_a_refused_entry_says_why_and_costs_nothing(terms, message):
    pk = tournament(**{"buy_in": 10} | terms)
    assert message in browser_of("anna").post(f"/tournaments/{pk}/join/", follow=True).text
    assert (balance(player("anna")), Entry.objects.count()) == (1000, 0)


def test_a_club_code_works_in_any_case_and_never_appears_on_the_page():
    pk = tournament(entry_code="Aurora")
    assert "aurora" not in browser_of("anna").get(f"/tournaments/{pk}/").text.lower()
    assert enter(pk, code=" aURORA ")


def test_whoever_has_not_checked_in_is_refunded_and_told_why():
    pk = entered(3, starts_in=3600, check_in_minutes=10, buy_in=100)
    with pytest.raises(Refusal, match="not open yet"):
        registration.check_in(tournament_id=pk, user=player("entrant0"))
    start_time_comes(pk, ago=-300)
    for name in ("entrant0", "entrant1"):
        browser_of(name).post(f"/tournaments/{pk}/check-in/")
    start_time_comes(pk)
    running.advance(pk)
    assert (Entry.objects.count(), balance(player("entrant2"))) == (2, 1000)
    assert "You did not check in" in browser_of("entrant2").get(f"/tournaments/{pk}/").text


def test_an_entry_to_a_sit_and_go_that_does_not_fill_is_given_back():
    pk = entered(1, max_players=2, buy_in=100)
    Entry.objects.update(created_at=timezone.now() - timedelta(minutes=31))
    assert running.maybe_due() == [pk]
    running.advance(pk)
    assert balance(player("entrant0")) == 1000


def test_a_swiss_takes_late_entries_until_halfway_with_nothing_for_the_rounds_missed():
    pk = entered(4, format="swiss", swiss_rounds=4, max_players=8, starts_in=60, buy_in=10)
    start_time_comes(pk)
    for _ in range(2):
        running.advance(pk)
        decide_tables()
    late = [enter(pk, name).pk for name in ("anna", "bruno")]
    standings = progress_of(Tournament.objects.get()).standings
    assert [row.points for row in standings if row.entrant in late] == [0, 0]
    running.advance(pk)
    with pytest.raises(Refusal, match="already started"):
        enter(pk, "carla")
    run_to_the_end(pk)
    assert sum(entry.prize for entry in Entry.objects.all()) == 60


def test_leaving_and_rejoining_gains_nothing():
    pk = entered(4, format="swiss", swiss_rounds=4, buy_in=10)
    running.advance(pk)
    with pytest.raises(Refusal, match="already started"):
        withdraw(pk, "entrant0", may_forfeit=False)
    withdraw(pk, "entrant0")
    assert Table.objects.get(seats__user__username="entrant0").status == "finished"
    back = enter(pk, "entrant0")
    row = next(r for r in progress_of(back.tournament).standings if r.entrant == back.pk)
    assert (balance(back.user), row.points, row.no_shows) == (990, 0, 1)


def test_an_entry_that_plainly_clashes_is_refused_with_the_other_events_name():
    enter(tournament("Serale", starts_in=3600))
    with pytest.raises(Refusal, match="clashes with Serale"):
        enter(tournament(starts_in=3700))
    enter(tournament("Lampo"))
    with pytest.raises(Refusal, match="clashes with Lampo"):
        enter(tournament())


def test_someone_still_playing_elsewhere_at_the_start_is_refunded_and_told():
    later = entered(4, name="Later", starts_in=7200, buy_in=100, max_players=5)
    enter(later, "free")
    first = running_tournament(4, name="First")
    with pytest.raises(Refusal, match="clashes with First"):
        enter(tournament(), "entrant0")
    decide_tables()
    progress = progress_of(Tournament.objects.get(pk=first))
    finalists = {str(progress.entries[pk]) for pk in progress.still_in}
    start_time_comes(later)
    running.advance(later)
    seated = set(map(str, Entry.objects.filter(tournament=later)))
    assert (len(seated), seated & finalists, balance(player("entrant0"))) == (3, set(), 1000)
    assert "still playing another" in browser_of("entrant0").get(f"/tournaments/{later}/").text


def test_the_top_up_rescues_once_a_day_and_counts_buy_ins_that_could_come_back():
    anna, pk = player("anna"), tournament(buy_in=970)
    enter(pk)
    assert top_up_due(anna) == 0
    withdraw(pk)
    for key, chips in (("first", 970), ("second", 200)):
        wallet.adjust(user=anna, change=-chips, key=key, memo="")
        assert ('id="top-up"' in browser_of("anna").get("/").text) == (key == "first")
        browser_of("anna").post("/chips/top-up/")
        assert balance(anna) == (200 if key == "first" else 0)


def test_a_club_code_cannot_be_guessed_at_for_long():
    pk = tournament(entry_code="Aurora")
    for guess in range(10):
        with pytest.raises(Refusal, match="entry code"):
            enter(pk, code=str(guess))
    with pytest.raises(Refusal, match="Too many wrong codes"):
        enter(pk, code="Aurora")
    assert enter(pk, "bruno", code="Aurora")
