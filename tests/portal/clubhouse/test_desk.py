from datetime import timedelta

import pytest
from django.utils import timezone, translation

from games.models import Table
from games.services import play, presence
from games.storage import store
from portal.clubhouse.readings.desk import Desk
from portal.wallet.models import Transfer
from tests.support import club_scenes as scenes
from tests.support.club_scenes import MEMBERS, answer_to, log, page, press, rule, under_way
from tests.support.event_scenes import do, said, sit_down, told
from tests.support.people_scenes import resign_in_turn
from tests.support.staging import (
    browser_of,
    decide_tables,
    make_move,
    player,
    run_to_the_end,
    skip_time,
    start_time_comes,
    superuser,
    tournament,
)
from tournaments.entries import registration
from tournaments.lifecycle import running
from tournaments.models import Entry, Pairing, Tournament


@pytest.fixture(autouse=True)
def club(audited):
    return scenes.club(organisers=["otto"])


def event(pk):
    return Tournament.objects.get(pk=pk)


def desk(pk, name="olga"):
    return page(name, f"events/{pk}/")


def standings(pk):
    return [str(entry.user) for entry in event(pk).entries.order_by("place")]


def chips(*names):
    return [player(name).account.balance for name in names]


def test_the_desk_shows_who_has_checked_in_and_starts_with_them_alone():
    pk = scenes.plan(buy_in=100)
    registration.enter(tournament_id=pk, user=player("carla"))
    assert "Check-in is not open yet" in answer_to("olga", f"events/{pk}/start/")
    scenes.check_in(pk, ["anna"])
    assert "It takes two players" in answer_to("olga", f"events/{pk}/start/")
    scenes.check_in(pk, ["bruno"])
    assert (
        "Entered, and not checked in (1) carla Checked in (2) anna bruno "
        "Members who have not entered (3) dario olga otto"
    ) in desk(pk)
    for _ in range(2):
        assert "error" not in dict(said(press("olga", f"events/{pk}/start/")))
    assert chips("anna", "bruno", "carla") == [900, 900, 1000]
    assert log().count("olga: Started “Serata”.") == 1


def test_waiting_puts_off_the_start_and_keeps_the_check_ins():
    scenes.check_in(pk := scenes.plan())
    before = event(pk)
    press("olga", f"events/{pk}/wait/")
    assert event(pk).starts_at == before.starts_at + timedelta(minutes=5)
    assert event(pk).check_in_at == before.check_in_at
    start_time_comes(pk)
    running.advance(pk)
    assert (event(pk).status, event(pk).entries.count()) == ("running", 4)


def test_waiting_lengthens_a_break_and_pausing_holds_the_next_round():
    pk = under_way(rounds=2)
    assert "only during the check-in or a break" in answer_to("olga", f"events/{pk}/wait/")
    decide_tables()
    running.advance(pk)
    before = event(pk).next_round_at
    press("olga", f"events/{pk}/wait/")
    assert event(pk).next_round_at == before + timedelta(minutes=5)
    for act, rounds in (("pause", 1), ("resume", 2)):
        press("otto", f"events/{pk}/{act}/")
        running.advance(pk)
        scenes.end_the_break(pk)
        running.advance(pk)
        assert event(pk).pairings.count() == rounds
    assert log()[-3:] == [
        "olga: Made “Serata” wait five minutes.",
        "otto: Paused “Serata”.",
        "otto: Resumed “Serata”.",
    ]


def test_the_desk_says_who_holds_up_the_round_and_why():
    pk = under_way(["anna", "bruno"], deals=2)
    code = Table.objects.get().code

    def delays():
        [table] = Desk(event(pk)).held_up
        return {str(seat.user): seat.delay_in_words for seat in table.seated if seat.delay}

    play.ready(code=code, user=player("anna"), cut="cut")
    assert delays() == {"bruno": "has not come to the table"}
    play.ready(code=code, user=player("bruno"), cut="cut")
    sockets = [presence.open_socket(code=code, user_id=player(n).pk) for n in ("anna", "bruno")]
    presence.record(sockets[0])
    assert delays() == {"bruno": "does not have the table open"}
    presence.record(sockets[1])
    assert "Nobody: every table is moving" in desk(pk)
    skip_time(42)
    state = store.load(code)
    assert delays() == {state.players[state.turn].person.name: "has been thinking for 40 s"}
    for socket in sockets:
        presence.close_socket(socket)


def test_the_desk_shows_each_tables_deal_and_running_score():
    pk = under_way(["anna", "bruno"], deals=2)
    sit_down(table := Table.objects.get())
    while (state := store.load(table.code)).match.deal.number == 1:
        make_move(table.code)
    assert "Table 1 Deal 2 of 2" in (shown := desk(pk))
    for each, won, paid in zip(
        state.players, state.match.deals_won, state.match.points, strict=True
    ):
        assert f"{each.person.name} {won}{paid}" in shown
    assert sum(state.match.points) > 0


def test_an_announcement_reaches_the_players_page_until_it_is_removed():
    pk = under_way()
    press("olga", f"events/{pk}/announce/", text="Pizza alle dieci")
    assert "Pizza alle dieci" in page("anna", f"/tournaments/{pk}/")
    press("olga", f"events/{pk}/unannounce/", id=event(pk).announcements.get().pk)
    assert "Pizza" not in page("anna", f"/tournaments/{pk}/")


def test_a_table_is_decided_and_later_corrected_and_members_read_both():
    pk = under_way(["anna", "bruno"], buy_in=100)
    sit_down(Table.objects.get())
    rule(pk, ["bruno", "anna"])
    scenes.finish(pk, [])
    assert (standings(pk), chips("anna", "bruno")) == (["bruno", "anna"], [900, 1100])
    rule(pk, ["anna", "bruno"], by="otto")
    assert "those are the places already" in rule(pk, ["anna", "bruno"])
    assert (standings(pk), chips("anna", "bruno")) == (["anna", "bruno"], [1100, 900])
    assert log()[-2:] == [
        "olga: Decided table 1 in round 1 of “Serata”: bruno #1, anna #2.",
        "otto: Corrected table 1 in round 1 of “Serata”: anna #1 (was #2), bruno #2 (was #1).",
    ]
    assert "as agreed" in page("dario", "log/")
    assert any("The organisers have set the result" in notice for notice in told("bruno"))


def test_a_table_that_was_played_with_real_cards_is_decided_with_nobody_at_it():
    league = scenes.league()
    pk = under_way(league=league)
    rule(pk, ["dario", "carla", "bruno", "anna"])
    scenes.finish(pk, [])
    assert standings(pk) == ["dario", "carla", "bruno", "anna"]
    rows = browser_of("anna").get(f"/clubs/aurora/leagues/{league}/").context["table"].rows
    assert [row.total for row in rows] == [10, 6, 3, 1]


def test_a_no_show_who_is_placed_last_stays_absent_and_the_form_says_so():
    pk = under_way(["anna", "bruno"], league=(league := scenes.league()))
    play.ready(code=Table.objects.get().code, user=player("anna"), cut="cut")
    form = page("olga", f"events/{pk}/rounds/1/tables/1/")
    assert ("bruno has not come" in form, "stays absent only if" in form) == (True, True)
    rule(pk, ["anna", "bruno"])
    scenes.finish(pk, [])
    assert "bruno" not in page("olga", f"leagues/{league}/")


def test_a_decision_does_not_overwrite_a_match_that_ended_while_the_form_was_open():
    pk = under_way(["anna", "bruno"])
    sit_down(table := Table.objects.get())
    resign_in_turn(table.code, ["bruno"])
    path = f"events/{pk}/rounds/1/tables/1/"
    assert "ended meanwhile" in answer_to("olga", path, why="x", place_0=1, place_1=1)
    assert "Places start at 1" in answer_to(
        "olga", path, why="x", place_0=2, place_1=2, was_over="on"
    )


def test_with_no_chips_an_organiser_rules_on_her_own_table_and_the_log_says_so():
    rule(under_way(["anna", "olga"]), ["olga", "anna"])
    assert "olga #1, anna #2. their own table" in page("anna", "log/")


def test_with_chips_at_stake_an_organiser_who_plays_neither_rules_nor_cancels():
    pk = under_way(["olga", "anna", "bruno", "carla"], by="otto", buy_in=100, table_size=2)
    for pairing in Pairing.objects.all():
        assert "another organiser must" in rule(pk, list(map(str, pairing.table.seats.all())))
    assert "another organiser must" in answer_to("olga", f"events/{pk}/cancel/")
    assert ("Decide the result" in desk(pk), "Decide the result" in desk(pk, "otto")) == (
        False,
        True,
    )
    assert not Table.objects.filter(status="finished").exists()


def test_a_correction_that_the_house_would_have_to_cover_is_left_to_staff():
    pk = scenes.evening(["anna", "bruno"], buy_in=500)
    spent = tournament(buy_in=1500, max_players=2)
    registration.enter(tournament_id=spent, user=player("anna"))
    registration.enter(tournament_id=spent, user=rich("ugo"))
    run_to_the_end(spent, absent=["anna"])
    assert "only the site’s staff" in rule(pk, ["bruno", "anna"])
    assert standings(pk) == ["anna", "bruno"]
    assert not Transfer.objects.filter(reason="cover").exists()


def rich(name):
    path = f"/admin/accounts/user/{player(name).pk}/do/chips/"
    browser_of(superuser("boss")).post(path, {"change": 1000, "key": "k", "reason": "x"})
    return player(name)


def test_results_stand_after_thirty_days():
    pk = scenes.evening(MEMBERS)
    Tournament.objects.update(ended_at=timezone.now() - timedelta(days=31))
    assert "corrected for 30 days" in rule(pk, MEMBERS[::-1])
    assert Entry.objects.get(place=1).user == player("anna")


def test_what_staff_do_to_a_clubs_event_is_in_its_log_too():
    do(browser_of(superuser("boss")), under_way(), "pause")
    assert log()[-1] == "staff: Changed something in “Serata”."


def test_one_reading_of_the_desk_serves_both_languages_with_no_query(django_assert_num_queries):
    under_way(league=scenes.league())
    reading, olga = Desk(Tournament.objects.select_related("club", "league").get()), player("olga")
    with django_assert_num_queries(0):
        for language, words in (("en", "Round 1 of 1"), ("it", "Turno 1 di 1")):
            with translation.override(language):
                assert words in reading.parts_for(olga)["controls"]


def test_an_organiser_who_plays_for_chips_does_not_choose_the_moment():
    scenes.check_in(pk := scenes.plan(buy_in=100), ["olga", "anna"])
    later = {"day": scenes.in_days(2), "at": "21:00", "why": "x"}
    for act in ("start", "wait", "move"):
        assert "another organiser must" in answer_to("olga", f"events/{pk}/{act}/", **later)
    assert "Start now" not in desk(pk)
    press("otto", f"events/{pk}/start/")
    assert "another organiser must" in answer_to("olga", f"events/{pk}/pause/")
    assert [line for line in log() if "Serata" in line][1:] == ["otto: Started “Serata”."]
