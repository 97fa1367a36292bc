import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Presence, Table
from portal.attention.models import Attention
from tests.support.friend_scenes import befriend, challenge
from tests.support.people_scenes import resign_in_turn
from tests.support.staging import browser_of, player, started_table

pytestmark = pytest.mark.django_db


def looks(name, at=None):
    Attention.objects.create(user=player(name), process="web.a")
    if at:
        has_open(name, at)


def has_open(name, code):
    Presence.objects.create(table=Table.objects.get(code=code), user=player(name), process="web.a")


def seen_by(name, path="/friends/"):
    text = browser_of(name).get(path).text
    return re.findall(
        r'<bdi>(\w+)</bdi></a><small class="whereabouts" data-whereabouts="(\w+)', text
    )


def test_friends_are_here_playing_or_away_and_only_a_public_table_is_named():
    befriend("anna", ["away", "forgot", "public", "secret", "watching"])
    public, secret = started_table(["public", "x"]), started_table(["secret", "y"], is_private=True)
    has_open("public", public)
    looks("secret", secret)
    looks("watching", public)
    has_open("forgot", started_table(["forgot", "z"], is_private=True, clock="none"))
    for path in ("/", "/friends/"):
        assert seen_by("anna", path) == [
            ("watching", "here"),
            ("public", "playing"),
            ("secret", "playing"),
            ("away", "away"),
            ("forgot", "away"),
        ]
    text = browser_of("anna").get("/friends/").text
    assert (f'href="/tables/{public}/">Watch' in text, secret in text) == (True, False)


def test_only_friends_see_it_and_it_can_be_turned_off():
    befriend("anna", ["bruno"])
    looks("bruno", code := started_table(["bruno", "x"]))
    browser_of("carla").post("/players/bruno/friend/")
    for path in ("/", "/friends/", "/players/bruno/", "/players/?q=bruno"):
        assert "data-whereabouts" not in browser_of("carla").get(path).text
    browser_of("bruno").post("/settings/friends/", {"challengers": "anyone"})
    text = browser_of("anna").get("/friends/").text
    assert ("bruno" in text, "data-whereabouts" in text, code in text) == (True, False, False)


def test_those_who_are_here_are_ticked_for_a_challenge():
    befriend("anna", ["bruno", "carla", "dario"])
    looks("bruno")
    looks("dario")
    ticked = re.findall(
        r'name="people" value="(\d+)" checked', browser_of("anna").get("/friends/challenge/").text
    )
    assert ticked == [str(player(name).pk) for name in ("bruno", "dario")]


def test_more_people_take_no_more_queries():
    def queries(stem):
        befriend("anna", [f"{stem}{number}" for number in range(3)])
        looks(f"{stem}0", started_table([f"{stem}0", f"{stem}1"]))
        resign_in_turn(started_table(["anna", f"{stem}3"]), ["anna"])
        browser_of(f"{stem}4").post("/players/anna/friend/")
        browser_of("anna").post(f"/players/{stem}3/friend/")
        challenge(f"{stem}2", ["anna"])
        anna, counts = browser_of("anna"), []
        for path in ("/", "/friends/", "/notices/", "/friends/challenge/", "/players/?q=0") * 2:
            with CaptureQueriesContext(connection) as made:
                anna.get(path)
            counts.append(len(made))
        return counts[5:]

    assert queries("b") == queries("c")
