"""Corrections, prizes and the top-up: nobody gets chips that are not theirs, or is left without."""

import pytest

from games.models import Table
from games.services import play
from portal.wallet import services as wallet
from portal.wallet.selectors import balance, debt, statement, top_up_due
from tests.support.event_scenes import do, said, set_result, sit_down, told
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
from tournaments.lifecycle import directing, running
from tournaments.models import Entry, Pairing

pytestmark = pytest.mark.usefixtures("audited")


@pytest.fixture
def anna():
    """She has won 280 of a pool of 400."""
    run_to_the_end(entered(4, buy_in=100))
    return player("entrant0")


def give_place(client, user, place):
    final = Pairing.objects.get(tournament__name="Coppa", round=2)
    places = {str(s): place if s.user == user else 3 - place for s in final.table.seats.all()}
    set_result(client, final, **places)


def park(user):
    """Puts the whole balance into an event of next week."""
    pk = tournament("Later", starts_in=7 * 86400, buy_in=balance(user))
    registration.enter(tournament_id=pk, user=user)
    return pk


def withdraw(pk, user):
    registration.withdraw(tournament_id=pk, user=user, may_forfeit=True)


def test_a_correction_moves_only_the_difference(admin_client, anna):
    give_place(admin_client, anna, 2)
    assert [line.change for line in statement(anna)] == [-160, 280, -100, 1000]
    assert sorted(balance(entry.user) for entry in Entry.objects.all()) == [900, 900, 1020, 1180]


@pytest.mark.parametrize("comes_back", [withdraw, lambda pk, user: directing.cancel(pk)])
def test_parking_chips_in_a_buy_in_does_not_keep_a_prize(admin_client, anna, comes_back):
    later = park(anna)
    give_place(admin_client, anna, 2)
    assert (balance(anna), debt(anna)) == (0, 160)
    assert "still owed after a correction: 160" in browser_of("entrant0").get("/chips/").text
    assert "from 280 to 120 chips. Chips still owed after a correction: 160" in told("entrant0")[-1]
    comes_back(later, anna)
    assert (balance(anna), debt(anna)) == (1020, 0)


def test_nor_does_winning_them_back_from_a_friend(admin_client, anna):
    pk = tournament("Later", max_players=2, buy_in=1180)
    wallet.adjust(user=player("friend"), change=180, key="gift", memo="")
    for user in (anna, player("friend")):
        registration.enter(tournament_id=pk, user=user)
    give_place(admin_client, anna, 2)
    run_to_the_end(pk)
    assert balance(anna) == 1020 + 1180


def test_nor_does_a_disqualification(admin_client, anna):
    entry, later = Entry.objects.get(user=anna), park(anna)
    do(admin_client, entry.tournament_id, "disqualify", entry=entry.pk)
    withdraw(later, anna)
    assert balance(anna) == 900


def test_corrections_to_and_fro_make_no_chips(admin_client, anna):
    parked = []
    for _ in range(2):
        if balance(anna):
            parked.append(park(anna))
        give_place(admin_client, anna, 2)
        give_place(admin_client, anna, 1)
    for pk in parked:
        withdraw(pk, anna)
    assert (balance(anna), debt(anna)) == (1180, 0)


def test_a_debt_is_never_taken_from_a_top_up(admin_client, anna):
    wallet.adjust(user=anna, change=-1180, key="lost", memo="")
    give_place(admin_client, anna, 2)
    wallet.top_up(anna)
    assert (balance(anna), debt(anna)) == (200, 160)


def test_in_a_swiss_of_three_the_one_who_stayed_is_paid(client):
    pk = running_tournament(3, format="swiss", swiss_rounds=3, buy_in=100)
    decide_tables()
    for seat in Table.objects.get().seats.all():
        withdraw(pk, seat.user)
    running.advance(pk)
    stayed = Entry.objects.get(tournament=pk, left_by="")
    assert (stayed.place, stayed.prize) == (1, 300)
    podium = client.get(f"/tournaments/{pk}/").context["page"].podium
    assert [row["place"] for row in podium] == [1, 2, 3]


def test_someone_who_was_given_only_a_bye_has_the_prize_of_their_place():
    terms = {"swiss_rounds": 1, "prize_split": "own", "percentages": "70 30"}
    run_to_the_end(entered(3, format="swiss", buy_in=100, **terms))
    resting = Pairing.objects.get(table=None).bookings.get().entry
    assert (resting.place, resting.prize) == (2, 90)


def test_a_buy_in_lost_in_a_semi_final_does_not_hold_up_the_top_up():
    running_tournament(4, buy_in=1000)
    table = Table.objects.first()
    winner, loser = sit_down(table)
    assert top_up_due(loser) == 0
    play.resign(code=table.code, user=loser)
    assert (top_up_due(winner), top_up_due(loser)) == (0, 200)


def test_one_that_may_yet_win_a_prize_does_and_the_player_is_told_why():
    running.advance(pk := entered(4, buy_in=1000, prize_split="own", percentages="50 30 20"))
    table = Table.objects.first()
    play.resign(code=table.code, user=(loser := sit_down(table)[1]))
    why, browser = "while your buy-in could still come back: Coppa", browser_of(loser.username)
    assert why in browser.get("/chips/").text
    dear = tournament("Cara", starts_in=86400, buy_in=50)
    assert why in browser.post(f"/tournaments/{dear}/join/", follow=True).text
    directing.disqualify(pk, Entry.objects.get(user=loser).pk)
    assert top_up_due(loser) == 200


def test_the_top_up_leads_back_to_where_it_was_taken_and_a_second_is_no_error():
    wallet.adjust(user=player("anna"), change=-1000, key="lost", memo="")
    here = browser_of("anna", referer="http://testserver/tournaments/")
    first, second = (here.post("/chips/top-up/", follow=True) for _ in range(2))
    assert first.request["PATH_INFO"] == second.request["PATH_INFO"] == "/tournaments/"
    assert (said(first), said(second)) == ([("success", "Topped up. You have 200 chips.")], [])
    stranger = browser_of("anna", referer="http://example.test/")
    assert stranger.post("/chips/top-up/").url == "/chips/"
    wallet.adjust(user=player("anna"), change=-200, key="again", memo="")
    assert "had today’s top-up" in here.get("/chips/").text


def test_nobody_is_charged_a_buy_in_other_than_the_one_that_they_saw():
    pk, anna = tournament(buy_in=900), browser_of("anna")
    assert 'name="buy_in" value="900"' in anna.get(f"/tournaments/{pk}/").text
    for seen, why in ((10, "has changed to 900 chips"), ("ten", "whole number")):
        assert why in anna.post(f"/tournaments/{pk}/join/", {"buy_in": seen}, follow=True).text
    assert balance(player("anna")) == 1000
    anna.post(f"/tournaments/{pk}/join/", {"buy_in": 900})
    assert balance(player("anna")) == 100


@pytest.mark.parametrize("ending", ["cancelled", "nobody checks in", "paid"])
def test_the_house_is_locked_before_any_player_when_a_later_payee_is_in_debt(monkeypatch, ending):
    pk = entered(
        4,
        buy_in=100,
        starts_in=3600,
        check_in_minutes=10,
        prize_split="own",
        percentages="40 30 20 10",
    )
    debtor = player("entrant3")
    wallet.take_back(key="old", user=debtor, target=wallet.house(), amount=950, memo="")
    locks, lock = [], wallet._locked_balances
    monkeypatch.setattr(wallet, "_locked_balances", lambda *rows: locks.append(rows) or lock(*rows))
    if ending == "cancelled":
        directing.cancel(pk)
    elif ending == "paid":
        directing.start_now(pk)
        run_to_the_end(pk)
    else:
        start_time_comes(pk)
        running.advance(pk)
    assert (locks[0], debt(debtor) < 50) == ((wallet.house(),), True)


def test_someone_short_of_the_buy_in_is_not_told_that_it_stands_in_the_way_of_a_top_up():
    wallet.adjust(user=player("anna"), change=-1000, key="lost", memo="")
    answer = browser_of("anna").post(f"/tournaments/{tournament(buy_in=100)}/join/", follow=True)
    assert said(answer) == [("error", "The buy-in is 100 chips and the balance is 0.")]
