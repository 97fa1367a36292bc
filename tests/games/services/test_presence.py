"""Only someone who is there is started, and whoever is not is called and then told."""

import pytest

from games.liveness import uptime
from games.models import Presence, Table, TableTerms
from games.scala40 import verify
from games.selectors import tables_of
from games.services import matchmaking, notices, play, presence, rematches, rulings, seating
from games.storage import store
from games.table.state import Kind
from portal.notices.models import Notice
from tests.support.staging import (
    browser_of,
    miss_turns,
    play_moves,
    player,
    running_tournament,
    skip_time,
    started_table,
)

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_sockets(monkeypatch):
    monkeypatch.setattr(presence, "_sockets", {})


def opens(code, name):
    socket = presence.open_socket(code=code, user_id=player(name).pk)
    presence.record(socket)
    presence.announce(code)
    return socket


def closes(socket):
    presence.close_socket(socket)
    presence.record(socket)


def cuts(code, name):
    presence.take_attendance(code)
    return play.ready(code=code, user=player(name), cut=name)


def play_now(name):
    return matchmaking.play_now(user=player(name), terms=TableTerms(2)).code


def names(code):
    return sorted(seat.person.name for seat in store.load(code).players)


def test_a_casual_match_waits_for_someone_who_was_ready_and_has_gone():
    table = seating.open_table(host=player("bruno"), terms=TableTerms(2), is_private=True)
    socket = opens(table.code, "bruno")
    cuts(table.code, "bruno")
    closes(socket)
    seating.join(table=table, user=player("carla"))
    carla = opens(table.code, "carla")
    assert cuts(table.code, "carla").status == "waiting"
    skip_time(20 * 60)
    assert names(table.code) == ["bruno", "carla"] == sorted(map(str, table.seats.all()))
    assert play.act_if_due(table.code).is_full
    closes(carla)
    opens(table.code, "bruno")
    assert store.load(table.code).status == "waiting"
    opens(table.code, "carla")
    assert store.load(table.code).status == "playing"


def test_filling_with_bots_does_not_start_on_an_old_cut_either():
    table = seating.open_table(host=player("anna"), terms=TableTerms(3))
    seating.join(table=table, user=player("bruno"))
    opens(table.code, "anna")
    socket = opens(table.code, "bruno")
    for name in ("anna", "bruno"):
        cuts(table.code, name)
    closes(socket)
    seating.fill_with_bots(code=table.code, user=player("anna"))
    assert store.load(table.code).status == "waiting"


def test_under_play_now_someone_on_another_page_keeps_their_seat_and_is_called():
    code = play_now("anna")
    skip_time(10 * 60)
    assert "data-urgent" not in browser_of("anna").get("/rules/").text
    assert play_now("bruno") == code
    assert f'data-call="{code}"' in browser_of("anna").get("/rules/").text


def test_and_loses_it_after_a_short_countdown_so_that_the_other_goes_on():
    code = play_now("anna")
    play_now("bruno")
    opens(code, "bruno")
    cuts(code, "bruno")
    skip_time(29)
    assert play.act_if_due(code).is_full
    skip_time(2)
    assert Table.objects.get(code=code).due_at <= uptime.now()
    play.act_if_due(code)
    assert names(code) == ["bruno"]
    assert "your seat was given up" in browser_of("anna").get("/rules/").text
    assert play_now("carla") == code


def test_rows_are_mended_from_the_sockets_that_a_process_really_holds():
    code = started_table(["anna", "bruno"])
    ghost, _living = opens(code, "anna"), opens(code, "bruno")
    presence.close_socket(ghost)
    Presence.objects.filter(user=player("bruno")).delete()
    presence.mend()
    assert presence.user_ids(code) == [player("bruno").pk]


def test_withdrawing_from_a_waiting_table_frees_the_player_and_the_record_still_verifies(client):
    running_tournament(4, table_size=4)
    table = Table.objects.get()
    for name in ("entrant2", "entrant0"):
        rulings.expel(table.code, player(name))
    assert store.load(table.code).status == "waiting"
    assert not tables_of(player("entrant2")).exists()
    for name in ("entrant1", "entrant3"):
        cuts(table.code, name)
    play_moves(table.code)
    places = dict(table.seats.values_list("user__username", "place"))
    assert (places["entrant2"], places["entrant0"]) == (4, 3)
    assert verify.check(client.get(f"/tables/{table.code}/record.json").content)


def test_the_last_opponents_withdrawal_ends_the_wait():
    running_tournament(2)
    rulings.expel((table := Table.objects.get()).code, player("entrant0"))
    assert list(table.seats.filter(place=1).values_list("user__username", "came")) == [
        ("entrant1", True)
    ]


def test_whoever_is_elsewhere_when_their_match_ends_is_told_until_they_look():
    code = started_table(["anna", "bruno"])
    absent = store.load(code).players[store.load(code).turn].person.name
    opens(code, ({"anna", "bruno"} - {absent}).pop())
    miss_turns(code, 3)
    skip_time(121)
    while play.act_if_due(code).status == "playing":
        pass
    assert [notice.user.username for notice in Notice.objects.all()] == [absent]
    for page in ("/", "/rules/"):
        assert "because you were away too long" in browser_of(absent).get(page).text
    notices.note_seen((store.load(code), player(absent).pk))
    assert not Notice.objects.exists()


def test_resigning_is_no_news_to_the_one_who_did_it_and_twice_is_once():
    code = started_table(["anna", "bruno"])
    assert len({play.resign(code=code, user=player("anna")).seq for _ in range(2)}) == 1
    assert "You won your match" in browser_of("bruno").get("/").text
    assert not player("anna").notices.exists()


def test_leaving_twice_is_no_error():
    code = play_now("anna")
    for _ in range(2):
        assert browser_of("anna").post(f"/tables/{code}/leave/").url == "/tables/"


def test_a_rematch_is_offered_only_while_its_maker_waits_at_it():
    play_moves(code := started_table(["anna", "bruno"]))
    again = rematches.ask(code=code, user=player("anna")).code
    socket = opens(again, "anna")
    assert rematches.standing_offer(code)["by"] == [[player("anna").pk, "anna"]]
    closes(socket)
    assert rematches.standing_offer(code)["by"] == []


def test_an_old_matchs_rematch_is_a_new_game():
    play_moves(code := started_table(["anna", "bruno"]))
    [first] = {rematches.ask(code=code, user=player(name)).code for name in ("anna", "bruno")}
    for name in ("anna", "bruno"):
        play.ready(code=first, user=player(name), cut=name)
    assert rematches.ask(code=code, user=player("anna")).code == first
    play_moves(first)
    assert rematches.ask(code=code, user=player("anna")).status == "waiting"


def at_a_bots_turn(code):
    while not (state := store.load(code)).players[state.turn].person.is_bot:
        play_moves(code, 1)
    return state


def test_a_simple_move_stands_in_for_a_bot_that_is_five_seconds_late():
    seq = at_a_bots_turn(code := started_table(["anna"], bots=1)).seq
    skip_time(4)
    assert play.act_if_due(code, move_bots=False).seq == seq
    for _ in range(2):
        skip_time(6)
        state = play.act_if_due(code, move_bots=False)
    assert state.players[state.turn].person.name == "anna"
    assert [played.move.split()[0] for played in state.match.deal.history[-2:]] == [
        "draw",
        "discard",
    ]


def test_a_rounds_limit_does_not_wait_behind_a_late_bot():
    at_a_bots_turn(code := started_table(["anna"], bots=1))
    Table.objects.update(last_deal_at=uptime.now() + 2)
    skip_time(3)
    play.act_if_due(code, move_bots=False)
    assert store.events(Table.objects.get().pk)[-1].kind is Kind.LAST_DEAL
