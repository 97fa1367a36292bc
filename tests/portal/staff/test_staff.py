import re
import time

import pytest
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, generate_totp_secret, hotp_value
from django.contrib.admin.models import LogEntry
from django.test import Client

from games.liveness import workers
from games.models import Table
from games.scala40.notation import write_cards
from games.services import chat, play
from games.storage import store
from portal.players.models import Report
from portal.refusals import Refusal
from portal.wallet.selectors import balance
from tests.support.apps import SEED
from tests.support.client import PASSWORD
from tests.support.staging import (
    browser_of,
    play_moves,
    player,
    sanction,
    skip_time,
    staff,
    started_table,
    superuser,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def moderator():
    return browser_of(staff("mod", "Moderator"))


def do(client, user, action, **fields):
    path = f"/admin/accounts/user/{player(user).pk}/do/{action}/"
    return client.post(path, {"reason": "swearing"} | fields, follow=True)


def test_the_front_page_shows_who_and_what_is_live_and_how_the_scheduler_is(moderator):
    started_table(["anna", "bruno"])
    browser_of("carla").post("/players/anna/report/", {"text": "slow"})
    page = moderator.get("/admin/").text
    assert all(
        text in page for text in ("Online: 2", "Playing now: 1", "carla → anna", "Not running")
    )
    workers.note_scheduler_alive()
    assert "Running and on time" in moderator.get("/admin/").text
    skip_time(240)
    assert "30 seconds late" in moderator.get("/admin/").text


def test_a_mute_is_logged_with_who_and_why_and_can_be_lifted(moderator):
    code = started_table(["anna", "bruno"])
    do(moderator, "anna", "mute", hours="")
    with pytest.raises(Refusal, match="muted you: swearing"):
        chat.say(code=code, user=player("anna"), text="hi", is_phrase=False)
    entry = LogEntry.objects.get()
    assert (str(entry.user), entry.change_message) == ("mod", "Mute this player. Reason: swearing")
    do(moderator, "anna", "unmute")
    chat.say(code=code, user=player("anna"), text="sorry", is_phrase=False)


def test_a_moderator_cannot_ban_staff_or_lift_their_own_mute(moderator):
    sanction("mod", "mute")
    assert "Only a superuser" in do(moderator, "mod", "unmute").text
    assert "Only a superuser" in do(moderator, superuser("boss"), "ban", hours=1).text
    assert not player("boss").is_banned


def test_chips_are_adjusted_once_for_a_form_sent_twice_and_never_below_zero(admin_client):
    for _ in range(2):
        do(admin_client, "anna", "chips", change=250, key="same")
    assert "only 1250" in do(admin_client, "anna", "chips", change=-2000, key="other").text
    assert balance(player("anna")) == 1250
    assert "swearing" in browser_of("anna").get("/chips/").text


def test_a_report_is_read_with_the_chat_around_it_and_closed(moderator):
    code = started_table(["anna", "bruno"])
    for name, text in (("anna", "before"), ("bruno", "<b>insult</b>"), ("anna", "after")):
        chat.say(code=code, user=player(name), text=text, is_phrase=False)
    message = player("bruno").chat_messages.get().pk
    browser_of("anna").post("/players/bruno/report/", {"text": "rude", "message": message})
    path = f"/admin/players/report/{Report.objects.get().pk}"
    assert re.search(
        "before.*selected.*&lt;b&gt;insult.*after", moderator.get(f"{path}/change/").text
    )
    moderator.post(f"{path}/do/close/", {"reason": "warned"})
    assert Report.objects.values_list("is_open", "outcome").get() == (False, "warned")


def test_a_players_page_lists_whom_they_meet_and_who_resigns_to_them(moderator):
    for loser in ("feeder", "feeder", "anna"):
        play.resign(code=started_table(["anna", "feeder"]), user=player(loser))
    play_moves(started_table(["anna", "bruno"]))
    page = moderator.get(f"/admin/accounts/user/{player('anna').pk}/change/").context
    assert [(row["user__username"], row["met"]) for row in page["meets_most"]] == [
        ("feeder", 3),
        ("bruno", 1),
    ]
    assert [(row["user__username"], row["resigned"]) for row in page["resign_most"]] == [
        ("feeder", 2)
    ]


def test_staff_read_the_moves_of_a_match_in_play_but_no_hidden_card_or_seed(admin_client):
    play_moves(code := started_table(["anna", "bruno"]), 3)
    deal, path = store.load(code).match.deal, f"/admin/games/table/{Table.objects.get().pk}"
    assert code in admin_client.get("/admin/games/table/?q=ANNA").text
    page = admin_client.get(f"{path}/change/").text
    shown = set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", page))
    assert (
        set()
        < shown
        <= set(write_cards([*deal.pile, *(c for m in deal.table for c in m.cards)]).split())
    )
    assert SEED not in page
    admin_client.post(f"{path}/do/abort/", {"reason": "stuck"})
    assert store.load(code).void
    assert SEED in admin_client.get(f"{path}/change/").text


@pytest.mark.parametrize(
    "model", ["wallet/transfer", "wallet/account", "games/table", "admin/logentry"]
)
def test_the_ledger_and_the_logs_are_read_only_also_for_a_superuser(admin_client, model):
    started_table(["anna", "bruno"])
    do(admin_client, "anna", "mute")
    pk = admin_client.get(f"/admin/{model}/").context["cl"].result_list[0].pk
    for action in ("add", f"{pk}/change", f"{pk}/delete"):
        assert admin_client.post(f"/admin/{model}/{action}/", {"post": "yes"}).status_code == 403


def test_admins_own_login_page_takes_no_password(client):
    answer = client.post("/admin/login/", {"username": superuser("boss"), "password": PASSWORD})
    assert answer.url.startswith("/accounts/login/")
    assert client.get("/admin/").status_code == 302


def test_staff_can_be_required_to_use_a_second_factor(settings):
    settings.STAFF_NEED_SECOND_FACTOR = True
    credentials, older = {"login": superuser("boss"), "password": PASSWORD}, Client()
    older.post("/accounts/login/", credentials)
    assert "/2fa/totp/activate/" in older.get("/admin/login/").url

    TOTP.activate(player("boss"), secret := generate_totp_secret())
    assert "/2fa/reauthenticate/" in older.get("/admin/", follow=True).redirect_chain[-1][0]
    newer = Client()
    newer.post("/accounts/login/", credentials)
    assert newer.get("/admin/").status_code == 302
    asked = newer.post("/accounts/login/", credentials).url
    settings.MFA_TOTP_TOLERANCE = 1
    newer.post(asked, {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30))})
    assert newer.get("/admin/").status_code == 200


def test_a_second_factor_can_be_removed_but_not_read(admin_client):
    factor = TOTP.activate(player("anna"), secret := generate_totp_secret()).instance
    path = f"/admin/mfa/authenticator/{factor.pk}"
    assert secret not in admin_client.get(f"{path}/change/").text
    assert admin_client.post(f"{path}/delete/").url.endswith("/do/reset-second-factor/")


def test_a_moderator_who_is_playing_cannot_read_the_spectators_of_that_table(moderator):
    code = started_table(["mod", "bruno"])
    chat.say(code=code, user=player("watcher"), text="he has the joker", is_phrase=False)
    chat.say(code=code, user=player("bruno"), text="good_luck", is_phrase=True)
    report = Report.objects.create(reporter=player("mod"), subject=player("bruno"))
    table = f"/admin/games/table/{Table.objects.get().pk}/change/"
    for is_over in (False, True):
        for path in (table, f"/admin/players/report/{report.pk}/change/"):
            page = moderator.get(path).text
            assert ("has the joker" in page, "Good luck!" in page) == (is_over, True)
        play_moves(code)
    assert table in page


def test_a_sanction_is_offered_only_where_it_can_be_given_and_warns_that_it_is_read(moderator):
    def page_of(name, action="change"):
        return moderator.get(f"/admin/accounts/user/{player(name).pk}/{action}/").text

    offers = ["Ban this player" in page_of(name) for name in ("anna", "mod", superuser("boss"))]
    assert offers == [True, False, False]
    assert "Players will read this" in page_of("anna", "do/mute")
