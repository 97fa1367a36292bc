import json
import re

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django.utils.formats import date_format

from games.scala40 import verify
from games.services import chat
from portal.accounts.models import User
from portal.players.models import Report
from tests.support.client import PASSWORD
from tests.support.programs import free_port
from tests.support.staging import (
    browser_of,
    entered,
    play_moves,
    played_tournament,
    player,
    sanction,
    started_table,
    superuser,
)

pytestmark = pytest.mark.django_db


def sign_up(client, name):
    fields = {
        "username": name,
        "email": "new@example.com",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    return client.post("/accounts/signup/", fields, follow=True)


def sign_in(login, password=PASSWORD, client=None, **headers):
    client = client or Client()
    return client.post("/accounts/login/", {"login": login, "password": password}, headers=headers)


@pytest.mark.parametrize(
    "name",
    [
        *("MARIO.ROSSI", "mario_rossi", "MarIo.R0ss1", "rnario.rossi", "màrio.rossi"),
        *("m\u0430rio.rossi", "\u041cario.rossi", "\uff4dario.rossi"),
        *("Bot Asso", "BotAsso", "B0t_Asso", "Admin", "sta.ff", "a@b", "<b>", "..", "x" * 31),
    ],
)
def test_a_name_cannot_imitate_a_player_a_bot_or_staff(client, name):
    player("mario.rossi")
    assert "errorlist" in sign_up(client, name).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("name", ["maria.rossi", "mario.rossi2", "Niccolò", "Botticelli", "Даша"])
def test_other_names_are_welcome(client, name):
    player("mario.rossi")
    assert 'id="chips"' in sign_up(client, name).text


@pytest.mark.parametrize("login", ["anna", "ANNA", "Anna@Example.COM"])
def test_signing_in_by_name_or_address_in_any_case(login):
    player("anna")
    assert sign_in(login).status_code == 302


def test_a_forgotten_password_is_reset_by_mail(client):
    player("anna")
    client.post("/accounts/password/reset/", {"email": "anna@example.com"})
    form = client.get(re.search(r"http://\S+", mail.outbox[0].body)[0]).url
    client.post(form, {"password1": "scala di cuori", "password2": "scala di cuori"})
    assert client.get("/settings/").status_code == 200
    assert [sign_in("anna", word).status_code for word in (PASSWORD, "scala di cuori")] == [
        200,
        302,
    ]


def test_behind_a_proxy_limits_count_by_the_address_that_the_proxy_saw(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1

    def is_limited(number, seen):
        return "Too many" in sign_in(f"x{number}", x_forwarded_for=f"10.0.0.{number}, {seen}").text

    assert [is_limited(number, "192.0.2.1") for number in range(11)] == [False] * 10 + [True]
    assert not is_limited(12, "192.0.2.2")


def test_a_ban_ends_every_session_and_is_explained_until_it_runs_out():
    anna = browser_of("anna")
    sanction("anna", "ban")
    assert anna.get("/settings/").status_code == 302
    assert "rude" in sign_in("anna").text
    User.objects.update(banned_until="2020-01-01T00:00Z")
    assert sign_in("anna").status_code == 302


def test_preferences_and_language_follow_the_account_to_another_device():
    first = browser_of("anna")
    first.post("/settings/preferences/", {"largeCards": "true", "sound": "false", "other": "true"})
    first.post("/language/", {"language": "it"})
    sign_in("anna", client=(second := Client()))
    page = second.get("/settings/").text
    assert '<html lang="it">' in page
    assert '{"sound": false, "largeCards": true}' in page


def test_a_profile_shows_the_record_and_trophies_and_keeps_private_tables_to_itself(client):
    played_tournament(2, name="Coppa Italia")
    winner = User.objects.get(entry__place=1).username
    play_moves(secret := started_table([winner, "bruno"], is_private=True))
    page = client.get(f"/players/{winner}/").text
    assert all(text in page for text in ("Coppa Italia", "provisional", "<polyline", "/replay/"))
    assert f'x="0" y="119">{date_format(timezone.localtime(), "j M Y")}</text>' in page
    assert secret not in page
    assert secret in browser_of(winner).get(f"/players/{winner}/").text


def test_a_report_takes_only_its_subjects_message():
    code = started_table(["anna", "bruno"])
    for name in ("bruno", "anna"):
        chat.say(code=code, user=player(name), text=name, is_phrase=False)
        message = player(name).chat_messages.get().pk
        browser_of("anna").post("/players/bruno/report/", {"text": "rude", "message": message})
    assert [str(report.message) for report in Report.objects.order_by("pk")] == ["bruno", "None"]
    assert "required" in browser_of("anna").post("/players/bruno/report/", {"text": " "}).text


@pytest.fixture
def regular():
    """Someone with a past, a match in play and an entry in an open event."""
    played_tournament(2, stem="maria", buy_in=100)
    code = started_table(["maria0", "bruno"])
    chat.say(code=code, user=player("maria0"), text="I live in Via Roma", is_phrase=False)
    entered(1, stem="maria", max_players=4, buy_in=10)
    sign_in("maria0", client=(client := Client()))
    return client


def test_my_data_holds_mine_and_no_secret(regular):
    download = regular.get("/settings/my-data.json")
    data = download.json()
    assert (data["account"]["email"], data["chat"][0]["text"]) == (
        "maria0@example.com",
        "I live in Via Roma",
    )
    assert [len(data[name]) for name in ("matches", "tournaments", "sessions", "rating")] == [
        2,
        2,
        1,
        1,
    ]
    assert sum(line["change"] for line in data["chips"]) == data["chips"][0]["balance"]
    assert not any(secret in download.text for secret in ("password", regular.session.session_key))


def test_deleting_an_account_erases_the_person_and_leaves_the_rest_whole(regular, capsys):
    assert "reauthenticate" in regular.post("/settings/delete/", {"name": "maria0"}).url
    regular.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "Nothing was deleted" in regular.post("/settings/delete/", {"name": "bruno"}).text
    codes = [match["code"] for match in regular.get("/settings/my-data.json").json()["matches"]]
    regular.post("/settings/delete/", {"name": "Maria0"})
    call_command("audit")
    call_command("dumpdata")
    everything = capsys.readouterr().out
    assert not any(text in everything for text in ("maria0", "Via Roma"))
    for code in codes:
        record = Client().get(f"/tables/{code}/record.json").content
        assert verify.check(record)
        assert any(each["name"].startswith("Ex ") for each in json.loads(record)["players"])
    assert sign_in("maria0").status_code == 200


def test_someone_banned_while_signed_in_reads_why_on_their_next_page():
    anna = browser_of("anna", accept="text/html")
    sanction("anna", "ban")
    assert ["rude" in anna.get("/rules/").text for _ in range(2)] == [True, False]


def test_a_short_password_is_refused_in_italian():
    fields = {"username": "anna", "email": "a@example.com", "password1": "ab", "password2": "ab"}
    page = Client(headers={"accept-language": "it"}).post("/accounts/signup/", fields).text
    assert "servono almeno 8 caratteri" in page


def test_turning_mail_on_asks_players_to_confirm_but_does_not_lock_out_a_superuser(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    assert sign_in(player("anna").username).url == "/accounts/confirm-email/"
    assert sign_in(superuser("boss")).url == "/"


def test_with_the_mail_server_down_a_sign_up_is_told_so_and_kept(client, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    answer = sign_up(client, "anna")
    assert (answer.status_code, "could not be sent" in answer.text) == (503, True)
    assert User.objects.filter(username="anna").exists()


def test_signing_up_with_an_address_that_is_taken_looks_like_any_other_sign_up(client, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    player("new")
    assert "Check your mail" in sign_up(client, "anna").text
    assert (User.objects.count(), mail.outbox[0].subject) == (
        1,
        "[Scala 40] Account Already Exists",
    )
