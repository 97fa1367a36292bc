"""From a button pressed while signed out, by way of real mail, to what the button was for."""

import html
import re
import time
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, generate_totp_secret, hotp_value
from django.test import Client
from django.utils import timezone

from games.models import Seat, Table, TableTerms
from games.services import seating
from portal.accounts.models import User
from portal.wallet.selectors import balance
from tests.support.client import PASSWORD
from tests.support.smtp import MISSPELT_DOMAIN, mail_server
from tests.support.staging import browser_of, player, tournament

pytestmark = pytest.mark.django_db

TYPO = f"dario@{MISSPELT_DOMAIN}"
NEW_PASSWORD = {"password1": "scala di cuori", "password2": "scala di cuori"}


@pytest.fixture
def mail(settings):
    with mail_server() as server:
        settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server


@pytest.fixture
def table():
    made = seating.open_table(host=player("host"), terms=TableTerms(3), is_private=True)
    return made.get_absolute_url()


@pytest.fixture
def wait(monkeypatch):
    def skip(**how_long):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + timedelta(**how_long).total_seconds())

    return skip


def submit(page, **fields):
    """Sends the page's own form, with its hidden destination."""
    hidden = re.search(r'name="next" value="([^"]*)"', page.text.split("<footer")[0])
    fields |= {"next": html.unescape(hidden[1])} if hidden else {}
    return page.client.post(page.request["PATH_INFO"], fields, follow=True)


def follow(page, words):
    link = re.search(rf'href="([^"]*)">{words}', page.text.split("<main")[1])[1]
    return page.client.get(html.unescape(link), follow=True)


def sign_up(page=None, email="dario@example.com", password=PASSWORD):
    page = page or Client().get("/accounts/signup/")
    return submit(page, username="dario", email=email, password1=password, password2=password)


def sign_in(page=None, name="dario", password=PASSWORD):
    return submit(page or Client().get("/accounts/login/"), login=name, password=password)


def open_link(letter, client=None):
    return (client or Client()).get(re.findall(r"http://\S+", letter)[-1], follow=True)


def press(path, client=None, **fields):
    return (client or Client()).post(path, fields, follow=True)


def where(page):
    return page.request["PATH_INFO"], page.wsgi_request.user.get_username()


def seats():
    return Seat.objects.filter(user__username="dario").count()


def confirmed(name="dario"):
    user = player(name)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


def test_sign_up_and_sit_down_seats_them(table):
    door = press(f"{table}join/", sign_up="")
    assert "you sit down at the table" in door.text
    assert (where(sign_up(door)), seats()) == ((table, "dario"), 1)


@pytest.mark.parametrize("is_same_browser", [True, False])
def test_the_mailed_link_seats_them_in_any_browser_an_hour_later(
    mail, table, wait, is_same_browser
):
    waiting = sign_up(press(f"{table}join/", sign_up=""))
    wait(hours=1)
    link = open_link(mail.letters[0], waiting.client if is_same_browser else None)
    assert (link.wsgi_request.user.is_authenticated, seats()) == (False, 0)
    assert (where(submit(link)), seats()) == ((table, "dario"), 1)


def test_the_next_day_the_link_leads_to_the_table_but_presses_nothing(mail, table, wait):
    sign_up(press(f"{table}join/", sign_up=""))
    wait(days=1)
    assert (where(submit(open_link(mail.letters[0]))), seats()) == ((table, "dario"), 0)


def test_a_spent_link_signs_nobody_in_and_still_leads_to_the_table(mail, table):
    sign_up(Client().get("/accounts/signup/", {"next": table}))
    second_tab = open_link(mail.letters[0])
    submit(open_link(mail.letters[0]))
    spent = submit(second_tab)
    assert ("has been used" in spent.text, where(spent)[1]) == (True, "")
    assert where(sign_in(follow(spent, "Sign in"))) == (table, "dario")


def test_the_link_for_a_further_address_signs_nobody_in(mail):
    confirmed()
    press("/accounts/email/", browser_of("dario"), email="second@example.com", action_add="")
    assert where(submit(open_link(mail.letters[0]))) == ("/accounts/login/", "")


@pytest.mark.parametrize("is_same_browser", [True, False])
def test_a_forgotten_password_leads_back_to_the_table(mail, table, is_same_browser):
    """Anyone can ask for this mail, so only the browser that pressed the button sits down."""
    player("dario")
    sent = submit(follow(press(f"{table}join/"), "Forgot"), email="dario@example.com")
    assert "Check your mail" in sent.text
    link = open_link(mail.letters[0], sent.client if is_same_browser else None)
    assert (where(submit(link, **NEW_PASSWORD)), seats()) == ((table, "dario"), is_same_browser)


def test_a_new_password_ends_the_wait_after_too_many_guesses(mail):
    confirmed()
    assert "Too many" in [sign_in(password="a guess") for _ in range(6)][-1].text
    press("/accounts/password/reset/", email="dario@example.com")
    submit(open_link(mail.letters[0]), **NEW_PASSWORD)
    assert where(sign_in(password=NEW_PASSWORD["password1"])) == ("/", "dario")


def test_someone_who_forgot_their_account_reaches_the_table_past_a_second_factor(mail, table):
    TOTP.activate(confirmed("old_dario"), secret := generate_totp_secret())
    sign_up(press(f"{table}join/", sign_up=""), email="old_dario@example.com")
    submit(open_link(mail.letters[0]), email="old_dario@example.com")
    prompt = submit(open_link(mail.letters[1]), **NEW_PASSWORD)
    code = format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    assert where(submit(prompt, code=code)) == (table, "old_dario")


@pytest.mark.parametrize("path", ["/tables/play/", "/tables/new/"])
def test_a_game_picked_while_signed_out_keeps_its_terms(path):
    player("dario")
    page = sign_in(press(path, seats=4, mode="points", target=101))
    made = Table.objects.get()
    assert (where(page)[0], made.mode, made.target) == (made.get_absolute_url(), "points", 101)


def test_an_entry_is_made_once_with_its_code(mail):
    event = tournament(starts_in=9000, buy_in=100, entry_code="aurora")
    first = sign_up(press(f"/tournaments/{event}/join/", code="aurora", sign_up="")).client
    second = submit(open_link(mail.letters[0])).client
    assert balance(player("dario")) == 900
    press(f"/tournaments/{event}/withdraw/", second)
    sign_in(first.get("/accounts/login/"))
    assert balance(player("dario")) == 1000


@pytest.mark.parametrize("detour", ["/tournaments/{}/", "/", "/accounts/login/?next=/rules/"])
def test_thinking_better_of_it_costs_nothing(detour):
    event, dario = tournament(starts_in=9000, buy_in=100), player("dario")
    page = press(f"/tournaments/{event}/join/").client.get(detour.format(event))
    door = page if "login" in detour else page.client.get("/accounts/login/")
    assert "Once you are in" not in door.text
    assert (where(sign_in(door))[1], balance(dario)) == ("dario", 1000)


def test_neither_a_link_nor_another_sites_form_presses_a_button(table):
    player("dario")
    sign_in(Client().get("/accounts/login/", {"next": f"{table}join/"}))
    client = Client(enforce_csrf_checks=True)
    assert client.get(f"{table}join/").status_code == 405
    assert client.post(f"{table}join/").status_code == 403
    assert ("errand" in client.session, seats()) == (False, 0)


@pytest.mark.parametrize("target", ["https://example.com/", "//example.com/", "http://localhost/"])
def test_no_destination_leaves_the_site(mail, target):
    sign_up(Client().get("/accounts/signup/", {"next": target}))
    assert "next=" not in mail.letters[0]
    link = open_link(mail.letters[0])
    assert link.client.post(link.request["PATH_INFO"], {"next": target}).url == "/"


def test_a_refused_address_is_named_and_corrected_on_the_spot(mail, table):
    refused = sign_up(press(f"{table}join/", sign_up=""), email=TYPO)
    for page in (refused, refused.client.get("/accounts/confirm-email/")):
        assert f"refused to deliver to {TYPO}" in page.text
        assert (page.status_code, "We have sent" in page.text) == (200, False)
    assert "We have sent" in submit(refused, email="dario@example.com").text
    assert (where(submit(open_link(mail.letters[0]))), seats()) == ((table, "dario"), 1)


def test_an_address_is_corrected_after_signing_in_and_the_wrong_ones_link_is_void(mail):
    sign_up(email="stranger@example.com")
    submit(sign_in(), email="dario@example.com")
    assert "has been used" in open_link(mail.letters[0]).text
    assert list(EmailAddress.objects.values_list("email", flat=True)) == ["dario@example.com"]
    assert player("dario").email == "dario@example.com"


def test_a_page_left_open_cannot_change_the_address_later_or_once_it_is_confirmed(mail, wait):
    early = sign_up()
    wait(hours=2)
    submit(early, email="thief@example.com")
    late = sign_in()
    submit(open_link(mail.letters[-1]))
    submit(late, email="thief@example.com")
    assert player("dario").email == "dario@example.com"


def test_a_second_factor_is_given_before_the_address_can_be_changed(mail):
    TOTP.activate(player("dario"), generate_totp_secret())
    prompt = sign_in()
    press("/accounts/confirm-email/", prompt.client, email="thief@example.com")
    assert (where(prompt)[0], mail.letters) == ("/accounts/2fa/authenticate/", [])


def test_correcting_to_anothers_address_takes_nothing_and_tells_nothing(mail):
    confirmed("anna")
    assert "We have sent" in submit(sign_up(email=TYPO), email="anna@example.com").text
    assert ("already exists" in mail.letters[0], player("dario").email) == (True, TYPO)


def test_an_account_without_an_address_is_asked_for_one(mail):
    User.objects.create_user("dario", "", PASSWORD)
    asked = sign_in()
    assert "no e-mail address yet" in asked.text
    submit(asked, email="dario@example.com")
    assert where(submit(open_link(mail.letters[0]))) == ("/", "dario")


def test_an_unconfirmed_name_yields_to_its_owner_at_once_and_to_others_after_a_week(mail):
    sign_up(email=TYPO)
    assert "name is taken" in sign_up(password="someone else's").text
    assert "We have sent" in sign_up().text
    User.objects.update(date_joined=timezone.now() - timedelta(days=8))
    sign_up(email="other@example.com", password="someone else's")
    assert "has been used" in open_link(mail.letters[0]).text
    assert where(submit(open_link(mail.letters[1]))) == ("/", "dario")
    User.objects.update(date_joined=timezone.now() - timedelta(days=8))
    assert "name is taken" in sign_up(password="a third person's").text


def test_someone_who_played_before_mail_was_on_keeps_their_name(settings):
    sign_up()
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    User.objects.update(date_joined=timezone.now() - timedelta(days=8))
    assert "name is taken" in sign_up(email="other@example.com", password="someone else's").text


def test_after_an_outage_at_sign_up_signing_in_sends_the_link(mail, table):
    mail.refusals_left = 1
    failed = sign_up(press(f"{table}join/", sign_up=""))
    assert failed.status_code == 503
    assert "We have sent" in sign_in(follow(failed, "Sign in")).text
    assert (where(submit(open_link(mail.letters[0]))), seats()) == ((table, "dario"), 1)


def test_sending_again_says_whether_it_did(mail, wait):
    page = submit(sign_up(), email="dario@example.com")
    assert ("no other was sent" in page.text, len(mail.letters)) == (True, 1)
    wait(minutes=4)
    mail.refusals_left = 1
    assert "could not be sent" in submit(page, email="dario@example.com").text
    assert "We have sent" in submit(page, email="dario@example.com").text
    assert len(mail.letters) == 2


@pytest.mark.parametrize(
    ("path", "button"), [("/accounts/password/reset/", "send"), ("/accounts/email/", "action_add")]
)
def test_a_form_whose_mail_fails_says_why_and_can_be_sent_again(mail, path, button):
    dario = browser_of(confirmed().username)

    def send(address):
        return press(path, dario, email=address, **{button: ""})

    assert "refused to deliver" in send(TYPO).text
    mail.refusals_left = 1
    failed = send("second@example.com")
    assert (failed.status_code, "could not be sent" in failed.text) == (503, True)
    assert (send("second@example.com").status_code, len(mail.letters)) == (200, 1)


def test_the_list_of_addresses_says_whether_it_sent_again(mail):
    dario, mail.refusals_left = browser_of("dario"), 1
    pages = [
        press("/accounts/email/", dario, email="dario@example.com", action_send="").text
        for _ in range(3)
    ]
    answers = ("could not be sent", "Confirmation email sent", "no other was sent")
    assert [[answer for answer in answers if answer in page] for page in pages] == [
        [answer] for answer in answers
    ]
    assert len(mail.letters) == 1


def test_a_language_chosen_while_signed_out_becomes_the_accounts(client):
    User.objects.filter(pk=player("dario").pk).update(language="en")
    player("anna")
    client.post("/language/", {"language": "it"})
    assert '<html lang="it">' in sign_in(client.get("/accounts/login/")).text
    client.post("/accounts/logout/")
    sign_in(client.get("/accounts/login/"), "anna")
    assert (player("dario").language, player("anna").language) == ("it", "")


def test_the_language_chosen_before_signing_up_reaches_the_links_browser(mail, client):
    client.post("/language/", {"language": "it"})
    sign_up(client.get("/accounts/signup/"))
    assert '<html lang="it">' in submit(open_link(mail.letters[0])).text
