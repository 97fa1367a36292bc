import re
from unittest.mock import Mock

import pytest

from games.storage import store
from portal.pages import home
from portal.realtime.live.audience import Audience
from tests.support.guests import invitation
from tests.support.people_scenes import resign_in_turn
from tests.support.staging import browser_of, started_table, tournament
from tests.support.table_scenes import event_with

pytestmark = pytest.mark.django_db


def headings(browser):
    main = browser.get("/").text.split("<main")[1]
    return re.findall(
        r"<h2>(.*?)</h2>", re.sub(r"(?s)<section[^>]* hidden>.*?</section>", "", main)
    )


def test_an_empty_portal_shows_no_empty_box(client):
    assert headings(client) == ["New to the game?"]
    assert headings(browser_of("anna")) == ["Friends", "New to the game?"]


def test_a_players_page_is_their_own(client):
    code = started_table(["anna", "ugo"], clock="none", is_private=True)
    state = store.load(code)
    mover, other = (state.players[seat].person.name for seat in (state.turn, 1 - state.turn))
    invitation(mover)
    resign_in_turn(started_table([mover, "gino"]), ["gino"])
    for hours in (1, 2, 3):
        tournament(starts_in=3600 * hours)
    event_with([mover], name="La mia", starts_in=90_000)
    own = ["Your turn", "Your invitations", "Friends", "Your last results", "Next tournaments"]
    assert headings(browser_of(mover)) == own
    assert re.findall(r'id="event-\d+"[^>]*>(.*?)<', browser_of(mover).get("/").text)[0] == "La mia"
    assert headings(browser_of(other))[0] == "Your matches in play"
    assert code not in client.get("/").text
    banners = ["no hurry" in browser_of(name).get("/rules/").text for name in (mover, other)]
    assert banners == [True, False]


def test_the_computers_button_takes_up_a_match_that_is_waiting():
    anna = browser_of("anna")
    started_table(["anna"], bots=1)
    started_table(["anna", "ugo"], clock="none", is_private=True)
    assert "Go on against" not in anna.get("/").text
    code = started_table(["anna"], bots=1, clock="none")
    for path in ("/", "/tables/"):
        assert f'href="/tables/{code}/">Go on against' in anna.get(path).text


def test_sit_and_gos_do_not_crowd_out_the_next_event_with_a_time(client):
    for _ in range(3):
        tournament(name="Subito")
    tournament(name="Stasera", starts_in=3600)
    assert re.findall(r'id="event-\d+"[^>]*>(.*?)<', client.get("/").text)[0] == "Stasera"


def test_a_listed_table_shows_its_chairs_filled_and_free(client):
    invitation(seats=4, is_private=False)
    page = client.get("/").text
    assert (page.count("avatars.svg#"), page.count("#chair"), "3 free seats" in page) == (
        4,
        3,
        True,
    )


def test_a_crowd_shares_one_reading_of_the_events_for_two_seconds(client, monkeypatch):
    def events_at(second):
        monkeypatch.setattr(home, "time", Mock(monotonic=lambda: second))
        return client.get("/").text.count('id="event-')

    tournament(starts_in=3600)
    monkeypatch.setattr(Audience, "is_a_crowd", lambda group: group == "lobby")
    assert events_at(10) == 1
    tournament(starts_in=7200)
    assert (events_at(11.9), events_at(12)) == (1, 2)
