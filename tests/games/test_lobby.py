import pytest
from django.test import Client

from games.models import Queue, Table, TableTerms
from games.scala40.house_rules import HouseRule
from games.services import play
from games.storage import store
from tests.support.staging import browser_of, play_moves, player, skip_time, started_table

pytestmark = pytest.mark.django_db

GAME = {"seats": 2, "mode": "deals", "target": 1}


def go(name, path, **fields):
    """The code of the table that a POST leads to."""
    return browser_of(name).post(path, fields).url.split("/")[2]


def names(code):
    return sorted(seat.person.name for seat in store.load(code).players)


def test_a_new_table_seats_its_maker_and_is_public_with_the_default_clock():
    table = Table.objects.get(code=go("anna", "/tables/new/", **GAME))
    assert (table.is_private, table.turn_seconds, table.bank_seconds) == (False, 45, 60)
    assert names(table.code) == ["anna"]
    assert table.code in Client().get("/tables/").text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"seats": 7}, "less than or equal to 6"),
        ({"seats": "two"}, "Enter a whole number"),
        ({"mode": "blitz"}, "blitz is not one of the available choices"),
        ({"mode": "points", "target": 100}, "goes to 101, 151, 201, 301 or 501"),
        ({"target": 0}, "from 1 to 20 deals"),
        ({"target": ""}, "This field is required"),
        ({"house_rules": "re_entry"}, "Re-entry is for a match by points"),
        ({"house_rules": "cheat"}, "cheat is not one of the available choices"),
        ({"bots": 2}, "Leave one seat for yourself"),
        ({"clock": "never"}, "never is not one of the available choices"),
        ({"clock": "none"}, "must be private, or against the computer"),
    ],
)
@pytest.mark.parametrize("path", ["/tables/new/", "/tables/play/"])
def test_a_bad_form_names_the_cause_and_opens_nothing(path, fields, message):
    answer = browser_of("anna").post(path, GAME | fields)
    assert answer.status_code == 400
    assert message in answer.text
    assert not Table.objects.exists()


def test_a_private_table_is_listed_nowhere(client):
    codes = [
        go("anna", "/tables/new/", **GAME, private="on"),
        started_table(["bruno", "carla"], is_private=True),
    ]
    assert not any(code in client.get(page).text for code in codes for page in ("/", "/tables/"))


def test_whoever_comes_to_a_full_table_is_told():
    code = go("anna", "/tables/new/", **GAME)
    go("bruno", f"/tables/{code}/join/")
    assert "Every seat" in browser_of("carla").post(f"/tables/{code}/join/", follow=True).text
    assert names(code) == ["anna", "bruno"]


def test_leaving_before_the_start_frees_the_seat():
    code = go("anna", "/tables/new/", **GAME | {"seats": 3})
    go("bruno", f"/tables/{code}/join/")
    go("anna", f"/tables/{code}/leave/")
    assert names(code) == ["bruno"]


def test_only_the_host_fills_the_table_with_bots():
    code = go("anna", "/tables/new/", **GAME | {"seats": 4})
    go("bruno", f"/tables/{code}/join/")
    go("bruno", f"/tables/{code}/bots/")
    assert len(names(code)) == 2
    go("anna", f"/tables/{code}/bots/")
    assert [seat.person.is_bot for seat in store.load(code).players] == [False, False, True, True]


def test_a_stale_waiting_table_expires_and_leaves_the_lobby(client):
    code = go("anna", "/tables/new/", **GAME)
    skip_time(30 * 60 + 1)
    assert play.act_if_due(code).void
    assert code not in client.get("/tables/").text


def test_play_now_pairs_those_who_want_the_same_game():
    first = go("anna", "/tables/play/", **GAME)
    assert go("anna", "/tables/play/", **GAME) == first
    assert go("bruno", "/tables/play/", **GAME | {"target": 3}) != first
    assert go("carla", "/tables/play/", **GAME) == first
    assert go("dario", "/tables/play/", **GAME) != first


def test_a_rematch_brings_the_same_players_together_and_keeps_others_out():
    code = started_table(["anna", "bruno"], target=2)
    assert go("anna", f"/tables/{code}/rematch/") == code
    play_moves(code)
    again = go("anna", f"/tables/{code}/rematch/")
    go("carla", f"/tables/{again}/join/")
    assert go("bruno", f"/tables/{code}/rematch/") == again != code
    assert names(again) == ["anna", "bruno"]
    assert Table.objects.get(code=again).target == 2


def test_every_page_offers_the_way_back_to_a_match_in_play():
    code = started_table(["anna", "bruno"])
    assert f"return-{code}" in browser_of("anna").get("/rules/").text
    play_moves(code)
    assert f"return-{code}" not in browser_of("anna").get("/rules/").text


def test_a_blocked_player_is_kept_out_of_ones_tables_and_never_paired_with_one():
    browser_of("anna").post(f"/players/{player('bruno')}/block/")
    first = go("anna", "/tables/play/", **GAME)
    refusal = browser_of("bruno").post(f"/tables/{first}/join/", follow=True).text
    assert ("You cannot sit at this table" in refusal, "blocked" in refusal) == (True, False)
    assert go("bruno", "/tables/play/", **GAME) != first
    assert go("carla", "/tables/play/", **GAME) == first
    longer = GAME | {"target": 3}
    assert go("bruno", "/tables/play/", **longer) != go("anna", "/tables/play/", **longer)


def test_nobody_sits_at_more_than_twenty_tables():
    for _ in range(20):
        go("anna", "/tables/new/", **GAME)
    assert "too many tables" in browser_of("anna").post("/tables/new/", GAME).text
    other = go("bruno", "/tables/new/", **GAME)
    assert "too many tables" in browser_of("anna").post(f"/tables/{other}/join/", follow=True).text


def test_house_rules_are_stored_with_the_table_and_shown_before_sitting_down(client):
    code = go("anna", "/tables/new/", **GAME, house_rules=["club", "double_close"], level="expert")
    state = store.load(code)
    assert sorted(state.setup.terms.rules) == [
        "always_draw",
        "double_close",
        "long_runs",
        "no_first_round_close",
    ]
    assert state.setup.bot_level == "expert"
    assert all("Double close" in client.get(page).text for page in ("/tables/", f"/tables/{code}/"))


def test_a_queues_key_fits_its_column_whatever_the_rules_and_tells_games_apart():
    rules = tuple(HouseRule)
    games = [TableTerms(6, "points", 151, "normal", some) for some in ((), rules[:1], rules * 9)]
    assert len({game.queue_key for game in games}) == 3
    assert len(games[-1].queue_key) < Queue._meta.pk.max_length / 2
    # Tables that were waiting at an upgrade are found under it.
    assert TableTerms(2).queue_key == "2 deals 1 normal "


def test_the_home_page_leads_a_visitor_to_a_table_against_the_master(client):
    assert 'href="/tables/new/?computer"' in client.get("/").text
    form = client.get("/tables/new/?computer").context["form"]
    fields = {name: form[name].value() for name in ("seats", "bots", "mode", "target", "clock")}
    client.post("/tables/new/", fields | {"level": "master", "as_guest": ""})
    table = Table.objects.get()
    assert (table.bot_level, table.seats.count(), table.is_timed) == ("master", 2, False)
