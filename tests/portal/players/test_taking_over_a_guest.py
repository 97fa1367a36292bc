"""A guest signs up, or in, and everything that was theirs is the account's."""

import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core import mail
from django.test import Client

from games.models import Rating, Seat, Table
from games.scala40.verify import check
from games.services import chat, seating
from games.storage import audit, store
from portal.accounts import sanctions
from portal.accounts.models import Block, User
from portal.players import blocking, guests, reports, tasks
from portal.players.models import Report
from tests.support.client import PASSWORD
from tests.support.guests import guest, invitation, match_with_a_guest
from tests.support.people_scenes import told
from tests.support.staging import play_moves, player, tournament
from tournaments.models import Entry

pytestmark = pytest.mark.django_db


def sign_up(browser, **fields):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    form = {"username": "maria", "email": "maria@example.com", **passwords, **fields}
    return browser.post("/accounts/signup/", form)


def sign_in(browser, name="maria", **fields):
    player(name)
    return browser.post("/accounts/login/", {"login": name, "password": PASSWORD, **fields})


def names_at(code):
    return sorted(map(str, Seat.objects.filter(table__code=code)))


@pytest.mark.parametrize("get_in", [sign_up, sign_in])
def test_in_mid_match_the_hand_goes_to_the_account_and_the_record_is_whole(get_in):
    code, maria = match_with_a_guest(is_private=False)
    play_moves(code, 7)
    before = store.load(code)
    assert get_in(maria, next=f"/tables/{code}/").url == f"/tables/{code}/"
    after = store.load(code)
    assert after.seat_of(player("maria").pk) == before.seat_of(maria.user.pk)
    assert (after.match, store.due(after)) == (before.match, store.due(before))
    play_moves(code)
    record = maria.get(f"/tables/{code}/record.json")
    assert "ospite" not in record.text
    assert check(record.content)
    assert (names_at(code), Rating.objects.count()) == (["franca", "maria"], 0)
    assert list(audit.faults(Table.objects.all())) == []
    assert maria.session.get_expiry_age() == timedelta(days=14).total_seconds()


def test_past_matches_waiting_seats_and_all_else_follow():
    over, maria = match_with_a_guest()
    chat.say(code=over, user=maria.user, text="ciao", is_phrase=False)
    play_moves(over)
    maria.post(f"/tables/{(waiting := invitation(seats=3).code)}/join/")
    maria.post("/settings/preferences/", {"largeCards": "true"})
    for one, other in ((maria.user, player("ugo")), (player("gino"), maria.user)):
        blocking.set_blocked(user=one, other=other, is_blocked=True)
        reports.send(user=one, subject=other, text="rude", message_id=None)
    sanctions.impose(user=maria.user, kind="mute", reason="rude", duration=timedelta(hours=1))
    sign_in(maria)
    account, pairs = player("maria"), {("maria", "ugo"), ("gino", "maria")}
    assert names_at(over) == names_at(waiting) == ["franca", "maria"]
    assert f"/tables/{over}/replay/" in maria.get("/players/maria/").text
    assert chat.history(over, False)[0]["name"] == "maria"
    assert set(Block.objects.values_list("user__username", "blocked__username")) == pairs
    assert set(Report.objects.values_list("reporter__username", "subject__username")) == pairs
    assert (account.is_muted, account.preferences) == (True, {"largeCards": True})
    assert User.objects.get(pk=maria.user.pk).username == f"Ex {maria.user.pk}"


def test_nobody_gets_two_seats_at_a_table():
    code, maria = match_with_a_guest()
    sign_in(maria, "franca")
    assert dict(Seat.objects.values_list("user__username", "left_by")) == {
        "franca": "",
        f"Ex {maria.user.pk}": "resign",
    }
    assert maria.get(f"/tables/{code}/record.json").status_code == 200


def test_a_wrong_password_or_signing_out_leaves_the_guest_as_they_were():
    code, maria = match_with_a_guest()
    sign_in(maria, password="wrong")
    maria.post("/accounts/logout/")
    sign_in(Client())
    assert maria.get("/").wsgi_request.user == maria.user
    assert maria.user.username in names_at(code)


@pytest.mark.parametrize("is_same_browser", [True, False])
def test_with_mail_they_play_on_until_the_link_is_opened_in_any_browser(settings, is_same_browser):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    code, maria = match_with_a_guest()
    page = maria.get(sign_up(maria, next=f"/tables/{code}/").url)
    assert f'href="/tables/{code}/">Meanwhile' in page.text
    assert maria.get(f"/tables/{code}/").wsgi_request.user == maria.user
    link = re.search(r"http://\S+", mail.outbox[0].body)[0]
    assert (maria if is_same_browser else Client()).post(link).url == f"/tables/{code}/"
    assert names_at(code) == ["franca", "maria"]


def test_the_tournament_that_asked_for_an_account_is_entered():
    maria, event = guest(), tournament(starts_in=600)
    maria.post(f"/tournaments/{event}/join/", {"sign_up": ""})
    assert sign_up(maria).url == f"/tournaments/{event}/"
    assert Entry.objects.get().user.username == "maria"


def test_what_a_dying_process_left_half_done_is_finished(monkeypatch):
    code, maria = match_with_a_guest()
    with monkeypatch.context() as patched:
        patched.setattr(guests, "hand_over_seats", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            sign_in(maria)
    tasks.tidy_up_after_guests()
    assert names_at(code) == ["franca", "maria"]


def test_a_ban_follows_a_guest_to_the_account_that_was_waiting_for_its_link(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(maria := guest())
    sanctions.impose(user=maria.user, kind="ban", reason="rude", duration=None)
    Client().post(re.search(r"http://\S+", mail.outbox[0].body)[0])
    sign_in(browser := Client())
    assert User.objects.get(username="maria").is_banned
    assert not browser.get("/").wsgi_request.user.is_authenticated


def test_what_the_guest_had_not_read_is_still_there():
    table = invitation(seats=3)
    maria = guest(at=table.get_absolute_url())
    seating.remove(table=table, host=player("franca"), name=maria.user.username)
    sign_in(maria)
    assert "has removed you" in told("maria")
