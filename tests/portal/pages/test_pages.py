import json
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.contrib.staticfiles import finders
from django.core import mail
from django.test import Client

from portal.legal.models import LegalText
from tests.support.staging import browser_of, player, started_table, tournament

pytestmark = pytest.mark.django_db


def test_the_home_page_shows_live_tables_and_the_next_tournaments(client):
    code = started_table(["anna", "bruno"])
    tournament("<b>Coppa</b>", starts_in=3600)
    page = client.get("/").text
    assert f"/tables/{code}/" in page
    assert "&lt;b&gt;Coppa&lt;/b&gt;" in page


def test_the_language_follows_the_browser_until_it_is_switched():
    client = Client(headers={"accept-language": "it-IT,it;q=0.9"})
    assert "Gioca contro il computer" in client.get("/").text
    client.post("/language/", {"language": "en", "next": "/"})
    assert client.cookies["django_language"]["max-age"] > 300 * 24 * 3600
    assert "Play the computer" in client.get("/").text


def test_mail_is_in_the_readers_language():
    player("anna")
    italian = Client(headers={"accept-language": "it"})
    italian.post("/accounts/password/reset/", {"email": "anna@example.com"})
    assert "Ci vediamo al tavolo" in mail.outbox[0].body
    assert "Hai chiesto di reimpostare" in mail.outbox[0].body


def test_the_operators_own_terms_replace_the_built_in_ones(client):
    assert all(path in client.get("/accounts/signup/").text for path in ("/terms/", "/privacy/"))
    assert "has not yet published" in client.get("/terms/").text
    LegalText.objects.create(page="terms", language="it", text="Circolo <Aurora>")
    assert "Circolo &lt;Aurora&gt;" in client.get("/terms/").text


def test_error_pages_are_the_sites_own(client):
    assert "not in the deck" in client.get("/tables/nosuchtable/").text
    assert "form has expired" in Client(enforce_csrf_checks=True).post("/accounts/login/").text


def test_a_fault_in_the_code_is_not_passed_off_as_an_outage(monkeypatch):
    monkeypatch.setattr("games.selectors.lobby", Mock(side_effect=KeyError))
    page = Client(raise_request_exception=False).get("/tables/")
    assert (page.status_code, "We dropped the cards" in page.text) == (500, True)


def test_the_manifests_icons_exist():
    icons = json.loads(Path(finders.find("manifest.json")).read_text())["icons"]
    assert [bool(finders.find(icon["src"])) for icon in icons] == [True] * 3


def test_a_closed_door_and_too_many_attempts_have_pages_of_their_own(client):
    assert "This door is closed" in browser_of("anna").get("/admin/", follow=True).text
    asked = [
        client.post("/accounts/password/reset/", {"email": f"{n}@example.com"}) for n in range(21)
    ]
    assert (asked[-1].status_code, "Too many attempts" in asked[-1].text) == (429, True)


def test_an_unknown_host_is_logged_with_the_variable_to_set(client, caplog):
    answer = client.get("/", headers={"host": "club.example"})
    assert (answer.status_code, "address is not ours" in answer.text) == (400, True)
    assert "add 'club.example' to SCALA40_ALLOWED_HOSTS" in caplog.text
    assert "Traceback" not in caplog.text
