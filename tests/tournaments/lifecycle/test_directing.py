"""What a director does, through admin's own pages."""

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from games.models import Table
from portal.refusals import Refusal
from portal.wallet import services as wallet
from portal.wallet.models import Transfer
from portal.wallet.selectors import balance, debt
from tests.support.event_scenes import EVENTS, buttons, do, said, set_result
from tests.support.staging import (
    decide_tables,
    entered,
    form_for,
    player,
    run_to_the_end,
    running_tournament,
    sanction,
    tournament,
)
from tournaments.admin.events import AGREED
from tournaments.entries import registration
from tournaments.lifecycle import running
from tournaments.models import Announcement, Entry, Pairing, Tournament

pytestmark = pytest.mark.usefixtures("audited")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"prize_split": "own", "percentages": "60 30"}, "total 90, not 100"),
        ({"prize_split": "own", "percentages": "50.5 49.5"}, "whole numbers"),
        ({"prize_split": "own", "percentages": "30 70"}, "cannot win more"),
        ({"starts_at_0": "2020-01-01", "starts_at_1": "21:00"}, "in the past"),
        ({"min_players": 9}, "cannot be more than the most"),
        ({"format": "round-robin", "table_size": 4}, "tables of two"),
        ({"advancing": 2}, "only one can go on"),
        ({"is_practice": True, "buy_in": 5}, "practice event is free"),
        ({"check_in_minutes": 5}, "needs a set start"),
        ({"max_players": ""}, "This field is required"),
    ],
)
def test_the_form_refuses_what_cannot_work(admin_client, fields, message):
    assert (
        message
        in admin_client.post(f"{EVENTS}/add/", form_for(Tournament(name="x"), **fields)).text
    )
    assert not Tournament.objects.exists()


def test_terms_are_locked_once_someone_has_paid_and_a_copy_starts_from_them(admin_client):
    pk = entered(1, max_players=8, buy_in=50)
    change = form_for(Tournament.objects.get(), name="Renamed", buy_in=500)
    answer = admin_client.post(f"{EVENTS}/{pk}/change/", change)
    assert "Someone has entered, so these are locked: Buy-in." in answer.text
    assert Tournament.objects.values_list("name", "buy_in").get() == ("Coppa", 50)
    admin_client.post(f"{EVENTS}/{pk}/change/", change | {"buy_in": 50})
    assert Tournament.objects.values_list("name", "buy_in").get() == ("Renamed", 50)
    assert "8 players: 200 · 120 · 80" in admin_client.get(f"{EVENTS}/{pk}/change/").text
    assert (
        admin_client.get(f"{EVENTS}/add/?copy={pk}").context["adminform"].form["buy_in"].value()
        == 50
    )


def test_adding_entrants_announcing_and_starting_early_are_logged_with_the_reason(admin_client):
    pk = tournament(starts_in=3600, buy_in=10, entry_code="secret")
    assert "Nobody is called anna" in do(admin_client, pk, "add-entrant", player="anna").text
    assert "takes two entrants" in do(admin_client, pk, "start").text
    for name in ("anna", "bruno"):
        do(admin_client, pk, "add-entrant", player=player(name).username.upper())
    do(admin_client, pk, "announce", text="<b>Pizza</b> at ten")
    assert "required" in do(admin_client, pk, "start", reason="").text
    do(admin_client, pk, "start")
    assert Table.objects.count() == 1
    assert "&lt;b&gt;Pizza" in admin_client.get(f"/tournaments/{pk}/").text
    assert LogEntry.objects.latest("pk").change_message == "Start now. Reason: because"


def test_a_pause_holds_the_next_round(admin_client):
    pk = running_tournament(4)
    do(admin_client, pk, "pause")
    decide_tables()
    for action, tables in (("announce", 2), ("resume", 3)):
        do(admin_client, pk, action, text="…")
        running.advance(pk)
        assert Table.objects.count() == tables


def test_cancelling_in_play_ends_the_tables_and_refunds(admin_client):
    pk = running_tournament(4, buy_in=100)
    do(admin_client, pk, "cancel")
    assert set(Table.objects.values_list("is_void", flat=True)) == {True}
    assert {balance(entry.user) for entry in Entry.objects.all()} == {1000}
    assert said(do(admin_client, pk, "cancel")) == [
        ("warning", "Nothing has changed: “Cancel and refund everyone” was done already.")
    ]


def test_a_stuck_table_is_adjudicated(admin_client):
    pk = running_tournament(2, buy_in=100)
    assert (
        "Places start at 1"
        in set_result(admin_client, Pairing.objects.get(), entrant0=2, entrant1=2).text
    )
    set_result(admin_client, Pairing.objects.get(), entrant0=2, entrant1=1)
    running.advance(pk)
    assert balance(player("entrant1")) == 1100


def test_a_correction_after_payout_reverses_and_what_was_spent_is_owed(admin_client):
    run_to_the_end(entered(2, buy_in=500))
    wallet.adjust(user=player("entrant0"), change=-1200, key="spent", memo="")
    set_result(admin_client, Pairing.objects.get(), entrant0=2, entrant1=1)
    assert [balance(player(name)) for name in ("entrant0", "entrant1")] == [0, 1500]
    reversals = Transfer.objects.filter(reason__in=["reversal", "cover"]).order_by("pk")
    assert list(reversals.values_list("amount", flat=True)) == [700, 1000]
    set_result(admin_client, Pairing.objects.get(), entrant0=1, entrant1=1)
    assert [balance(player(name)) for name in ("entrant0", "entrant1")] == [0, 1000]
    assert debt(player("entrant0")) == 200


def test_a_correction_cannot_unseat_a_later_knockout_round(admin_client):
    run_to_the_end(entered(4))
    first = Pairing.objects.first()
    flipped = {str(seat): 3 - seat.place for seat in first.table.seats.all()}
    assert "next round is already seated" in set_result(admin_client, first, **flipped).text
    assert not first.table.log.filter(kind="ruling").exists()


def test_disqualifying_the_winner_passes_the_prize_on(admin_client):
    pk = run_to_the_end(entered(2, buy_in=100))
    do(admin_client, pk, "disqualify", entry=Entry.objects.get(place=1).pk)
    assert [balance(player(name)) for name in ("entrant0", "entrant1")] == [900, 1100]


def test_swapping_the_top_places_leaves_a_no_show_absent(admin_client):
    terms = {"table_size": 3, "prize_split": "own", "percentages": "50 30 20"}
    run_to_the_end(entered(3, buy_in=80, **terms), absent=["entrant2"])
    set_result(admin_client, Pairing.objects.get(), entrant0=2, entrant1=1, entrant2=3)
    assert list(Entry.objects.values_list("prize", flat=True)) == [90, 150, 0]


def test_disqualifying_a_finalist_who_withdrew_leaves_the_champion_alone(admin_client):
    pk = running_tournament(4, buy_in=100)
    decide_tables()
    champion, leaver = (table.seats.get(place=1).user for table in Table.objects.all())
    registration.withdraw(tournament_id=pk, user=leaver, may_forfeit=True)
    running.advance(pk)
    do(admin_client, pk, "disqualify", entry=Entry.objects.get(user=leaver).pk)
    assert Entry.objects.values_list("place", "prize").get(user=champion) == (1, 280)


def test_a_correction_does_not_bring_back_someone_who_is_playing_elsewhere(admin_client):
    running_tournament(4, break_seconds=600)
    decide_tables()
    first = Pairing.objects.first()
    flipped = {str(seat): 3 - seat.place for seat in first.table.seats.all()}
    loser = first.table.seats.get(place=2).user
    other = entered(1, stem="other", max_players=2)
    registration.enter(tournament_id=other, user=loser)
    running.advance(other)
    set_result(admin_client, first, **flipped)
    assert Entry.objects.get(user=loser, tournament=first.tournament).left_by == "clash"


def test_someone_removed_before_the_start_cannot_simply_enter_again(admin_client):
    pk = entered(1, max_players=4, buy_in=10)
    do(admin_client, pk, "disqualify", entry=Entry.objects.get().pk)
    with pytest.raises(Refusal, match="cannot return"):
        registration.enter(tournament_id=pk, user=player("entrant0"))


def test_every_fault_of_a_form_is_shown_at_once_beside_its_field(admin_client):
    wrong = {"mode": "points", "target": 100, "min_players": 9, "percentages": "50 50"}
    form = form_for(Tournament(name="x"), check_in_minutes=90, registration_hours=1, **wrong)
    errors = admin_client.post(f"{EVENTS}/add/", form).context["adminform"].form.errors
    assert set(errors) == {
        "target",
        "max_players",
        "percentages",
        "check_in_minutes",
        "registration_hours",
    }


def test_once_someone_has_entered_the_start_can_be_moved_and_seats_added(admin_client):
    pk = entered(1, max_players=8, starts_in=3600, house_rules=["long_runs"])
    page = admin_client.get(f"{EVENTS}/{pk}/change/").text
    assert ("Long runs" in page, "long_runs" in page) == (True, False)
    for seats, refusal in ((6, True), (12, False)):
        form = form_for(Tournament.objects.get(), max_players=seats)
        assert (
            "can only go up" in admin_client.post(f"{EVENTS}/{pk}/change/", form).text
        ) == refusal
    assert (
        "in the past"
        in do(admin_client, pk, "move", starts_at_0="2020-01-01", starts_at_1="9").text
    )
    do(admin_client, pk, "move", starts_at_0="2099-01-01", starts_at_1="21.30", reason="Snow")
    event = Tournament.objects.get()
    assert (f"{timezone.localtime(event.starts_at):%Y %H:%M}", event.max_players) == (
        "2099 21:30",
        12,
    )
    assert "Snow" in admin_client.get(f"/tournaments/{pk}/").text


def test_starting_short_of_the_minimum_takes_a_tick_of_its_own(admin_client):
    pk = entered(2, min_players=4, max_players=8, starts_in=3600)
    assert "told that it takes 4" in do(admin_client, pk, "start").text
    assert not Table.objects.exists()
    do(admin_client, pk, "start", anyway="on")
    assert Table.objects.count() == 1


def test_a_banned_player_and_one_who_has_entered_are_not_added(admin_client):
    pk = entered(1, max_players=4, buy_in=10)
    sanction("nando", "ban")
    for name, why in (("nando", "is banned"), ("entrant0", "has entered already")):
        assert why in do(admin_client, pk, "add-entrant", player=name).text
    assert balance(player("nando")) == 1000


def test_tables_and_results_show_a_no_show_and_a_bye_and_the_history_a_correction(admin_client):
    pk = running_tournament(3)
    absent, present = sorted(map(str, Table.objects.get().seats.all()))
    decide_tables(absent=[absent])
    page = admin_client.get(f"/admin/tournaments/pairing/?tournament={pk}").text
    assert all(text in page for text in (f"{absent} (absent)", f"{present} (1)", ">bye<"))
    set_result(admin_client, Pairing.objects.exclude(table=None).get(), **{absent: 1, present: 2})
    assert "Set the result" in admin_client.get(f"{EVENTS}/{pk}/history/").text


def test_the_copy_of_a_scheduled_event_starts_a_week_later(admin_client):
    form = (
        admin_client.get(f"{EVENTS}/add/?copy={tournament(starts_in=60)}").context["adminform"].form
    )
    assert (
        form["starts_at"].value().date() - timezone.localdate(Tournament.objects.get().starts_at)
    ).days == 7


def test_players_read_the_message_that_goes_with_a_cancellation_but_not_the_reason(admin_client):
    do(admin_client, pk := tournament(starts_in=60), "cancel", text="Capodanno", reason="private")
    page = admin_client.get(f"/tournaments/{pk}/").text
    assert ("Capodanno" in page, "private" in page) == (True, False)


def test_someone_who_opens_their_table_after_an_announcement_still_reads_it(admin_client):
    pk = running_tournament(2)
    do(admin_client, pk, "announce", text="<b>Pizza</b>")
    assert "&lt;b&gt;Pizza" in admin_client.get(Table.objects.get().get_absolute_url()).text


def test_a_box_unticked_as_the_first_entrant_joined_is_refused_too(admin_client):
    pk = tournament(is_seeded=True)
    stale = form_for(Tournament.objects.get(), is_seeded=False)
    registration.enter(tournament_id=pk, user=player("anna"))
    assert "locked: Seed by rating." in admin_client.post(f"{EVENTS}/{pk}/change/", stale).text
    locked_page = {name: value for name, value in stale.items() if name not in AGREED}
    assert admin_client.post(f"{EVENTS}/{pk}/change/", locked_page).status_code == 302


def test_only_what_can_work_is_offered(admin_client):
    pk = tournament(max_players=4, starts_in=3600, break_seconds=0)
    assert buttons(admin_client, pk) == {"add-entrant", "announce", "move", "cancel"}
    for number in range(4):
        registration.enter(tournament_id=pk, user=player(f"entrant{number}"))
    assert buttons(admin_client, pk) == {"announce", "start", "move", "disqualify", "cancel"}
    do(admin_client, pk, "start")
    assert buttons(admin_client, pk) == {"announce", "pause", "disqualify", "cancel"}
    decide_tables()
    running.advance(pk)
    semi, final = Pairing.objects.first().pk, Pairing.objects.last().pk
    assert [buttons(admin_client, p, "pairing") for p in (semi, final)] == [set(), {"result"}]
    do(admin_client, pk, "cancel")
    assert buttons(admin_client, pk) == {"announce"}
    assert buttons(admin_client, final, "pairing") == set()


def test_doing_it_again_is_neither_an_error_nor_done_nor_logged(admin_client):
    pk = entered(2, max_players=4, starts_in=3600)
    for action, fields in (
        ("add-entrant", {"player": player("anna").username}),
        ("move", {"starts_at_0": "2099-01-01", "starts_at_1": "21"}),
        ("start", {}),
        ("pause", {}),
        ("resume", {}),
        ("disqualify", {"entry": Entry.objects.first().pk}),
    ):
        levels = [said(do(admin_client, pk, action, **fields))[0][0] for _ in range(2)]
        assert levels == ["success", "warning"], action
    assert LogEntry.objects.count() == 6
    assert "9 p.m. CET" in LogEntry.objects.order_by("pk")[1].change_message
    choices = admin_client.get(f"{EVENTS}/{pk}/do/disqualify/").context["form"]["entry"]
    assert "entrant0" not in str(choices)


def test_a_paused_event_reads_paused_and_its_start_names_the_zone(admin_client):
    pk = entered(2, starts_in=3600)
    for action in ("start", "pause"):
        do(admin_client, pk, action)
    for path in (f"{EVENTS}/", f"{EVENTS}/{pk}/change/"):
        page = admin_client.get(path).text
        assert ">paused<" in page
        assert f"{timezone.localtime(Tournament.objects.get().starts_at):%H:%M %Z}" in page


def test_an_announcement_can_be_removed(admin_client):
    pk = running_tournament(2)
    for text in ("Pizza", "Oops"):
        do(admin_client, pk, "announce", text=text)
    do(admin_client, pk, "remove-announcement", announcement=Announcement.objects.first().pk)
    for path in (f"/tournaments/{pk}/", Table.objects.get().get_absolute_url()):
        page = admin_client.get(path).text
        assert ("Pizza" in page, "Oops" in page) == (True, False)


@pytest.mark.parametrize(("fields", "next_one"), [({}, "cancelled"), ({"keep_open": "on"}, "open")])
def test_cancelling_a_sit_and_go_in_play_ends_it_unless_it_is_kept(admin_client, fields, next_one):
    pk = running_tournament(2, buy_in=10)
    registration.enter(tournament_id=pk + 1, user=player("anna"))
    do(admin_client, pk, "cancel", **fields)
    assert Tournament.objects.get(pk=pk + 1).status == next_one
