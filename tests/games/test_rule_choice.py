import re

import pytest
from django.test import Client

from games.models import Table
from portal.players import personal_data
from tests.support import club_scenes
from tests.support.staging import browser_of, player
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

GAME = {"seats": 2, "mode": "points", "target": 501}
CLUB = "long_runs always_draw no_first_round_close"
FAMILY = ["joker_at_once", "take_when_opened"]


def presets(page):
    """By name: its rules, and whether it is the one chosen."""
    radios = r'type="radio" name="house_rules" value="([^"]*)"( checked)?><span>([^<]+)'
    return {name: (rules, bool(on)) for rules, on, name in re.findall(radios, page.text)}


def open_a_table(name="anna", **fields):
    browser_of(name).post("/tables/new/", GAME | fields)
    return Table.objects.latest("pk")


def test_a_visitor_is_offered_two_presets_and_nothing_to_save():
    page = Client().get("/tables/new/")
    assert presets(page) == {"Online": ("", True), "Club": (CLUB, False)}
    assert "saves_rules" not in page.text


def test_a_preset_and_single_rules_add_up():
    table = open_a_table(house_rules=[CLUB, "joker_at_once", "long_runs"])
    assert (table.target, table.house_rules) == (501, [*CLUB.split(), "joker_at_once"])
    assert open_a_table(house_rules=[""]).house_rules == []


def test_an_account_saves_exports_and_forgets_its_own_rules():
    open_a_table(house_rules=FAMILY, saves_rules="on")
    open_a_table(house_rules=[CLUB])
    assert presets(browser_of("anna").get("/tables/new/"))["My rules"] == (" ".join(FAMILY), False)
    assert "My rules" not in presets(browser_of("bruno").get("/tables/new/"))
    assert personal_data.export(player("anna"))["account"]["house_rules"] == FAMILY
    open_a_table(saves_rules="on")
    assert "My rules" not in presets(browser_of("anna").get("/tables/new/"))


def test_a_form_that_is_refused_keeps_the_choice_and_saves_nothing():
    fields = GAME | {"target": 202, "house_rules": [CLUB], "saves_rules": "on"}
    page = browser_of("anna").post("/tables/new/", fields)
    assert "101, 151, 201, 301 or 501" in page.text
    assert presets(page)["Club"] == (CLUB, True)
    assert player("anna").house_rules == []


def test_a_clubs_tables_and_evenings_start_from_the_rules_that_its_owner_saved():
    club_scenes.club()
    club_scenes.press("olga", "settings/", name="Aurora", house_rules=FAMILY)
    club_scenes.press("olga", "settings/", name="Aurora Nuova")
    for name, path in (("anna", "tables/new/"), ("olga", "events/new/")):
        page = browser_of(name).get(f"{club_scenes.HOME}/{path}")
        assert presets(page)["Our rules"] == (" ".join(FAMILY), True)
    pk = club_scenes.plan(house_rules=[" ".join(FAMILY)])
    assert Tournament.objects.get(pk=pk).house_rules == FAMILY
    assert "only if you opened in an earlier turn" in club_scenes.page(
        "anna", f"/tournaments/{pk}/"
    )
    club_scenes.press("olga", "settings/", name="Aurora", house_rules=[""])
    assert club_scenes.aurora().house_rules == []
