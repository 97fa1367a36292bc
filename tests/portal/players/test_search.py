import pytest
from django.test import Client

from games.services.bot_accounts import computer_players
from portal.players import search
from tests.support.guests import guest
from tests.support.people_scenes import erase
from tests.support.staging import player, sanction

pytestmark = pytest.mark.django_db


def found(text):
    return [user.username for user in search.find(text)]


@pytest.mark.parametrize(
    "typed",
    [
        "Nicolò.Rossi",
        "nicolo",
        "NICOLO ROSSI ",
        "nicolo\u0300",
        "rossi",
        "nicolo ros si",
        "nico\u200blò",
    ],
)
def test_a_name_is_found_however_it_is_typed(typed):
    for name in ("Nicolò.Rossi", "bruno"):
        player(name)
    assert found(typed) == ["Nicolò.Rossi"]


def test_the_closest_comes_first():
    for name in ("marianna", "annamaria", "Anna", "ànnetta_anna"):
        player(name)
    assert found("anna")[:3] == ["Anna", "annamaria", "marianna"]


def test_guests_bots_and_the_banned_or_deleted_are_not_found():
    guest("Asso")
    computer_players(1)
    sanction("asso1", "ban")
    assert found("asso") == found(erase("asso2")) == []


@pytest.mark.parametrize("typed", ["", " ", "%", "_", "\x00", "<b>" * 5000])
def test_what_is_no_name_finds_nobody_and_stays_text(typed):
    player("a_b")
    page = Client().get("/players/", {"q": typed})
    assert (page.status_code, "a_b" in page.text, "<b>" in page.text) == (200, False, False)


def test_a_long_list_is_cut_and_says_so():
    for number in range(search.MOST_FOUND + 1):
        player(f"anna{number}")
    page = Client().get("/players/?q=anna").text
    assert (page.count("Add as a friend"), "There are more" in page) == (search.MOST_FOUND, True)
