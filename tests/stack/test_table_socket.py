"""The table's socket, as a program written against docs/protocol.md meets it."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.scala40.match import Match, Mode, Terms
from games.scala40.notation import write_cards
from games.scala40.shuffle import Chance, digest
from tests.support.apps import SEED
from tests.support.client import Client, play, start
from tests.support.frames import is_my_turn


@pytest.fixture
def pair(portal):
    """Two people at a started table, the one to move first."""
    anna, bruno = Client.signed_up(portal.url), Client.signed_up(portal.url)
    code = anna.open_table(target=2)
    bruno.post(f"/tables/{code}/join/")
    with anna.at(code) as first, bruno.at(code) as second:
        first.client, second.client, first.code, second.code = anna, bruno, code, code
        start(first, second)
        yield sorted((first, second), key=lambda socket: not is_my_turn(socket.state))


def test_a_whole_match_shows_each_seat_its_own_hand_and_nobody_anything_more(portal, pair):
    code = pair[0].code
    with Client(portal.url).at(code) as watcher:
        play(*pair)
        watcher.until(lambda state: state["status"] == "finished")
    record = pair[0].client.get(f"/tables/{code}/record.json").json()
    chance = Chance.of(record["seed"], [cut["hash"] for cut in record["cuts"]])
    matches = [Match.start(Terms(2, Mode.DEALS, 2), chance)]
    for entry in record["log"]:
        matches.append(matches[-1].play(entry["move"]))
    first_seq = watcher.state["seq"] - len(record["log"])

    for socket in (*pair, watcher):
        frames = [frame for frame in socket.frames if frame.get("status") == "playing"]
        assert len(frames) > 20
        for frame in frames:
            deal, you = matches[frame["seq"] - first_seq].deal, frame["you"]
            assert frame["hand"] == (None if you is None else write_cards(deal.hands[you]))
            assert frame["commitment"] == digest(SEED)
            assert SEED not in json.dumps(frame)
            public = [frame[name] for name in ("hand", "table", "pile", "moves", "last_turn")]
            cards = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
            if frame["sheet"]:
                assert frame["sheet"]["deal"] < frame["deal"]
            elsewhere = set(cards.findall(json.dumps(frame | {"sheet": None})))
            assert elsewhere <= set(cards.findall(json.dumps(public)))
    assert watcher.state["seed"] == SEED


def test_the_commitment_is_shown_before_any_cut(portal):
    anna = Client.signed_up(portal.url)
    with anna.at(anna.open_table()) as socket:
        assert (socket.state["status"], socket.state["commitment"]) == ("waiting", digest(SEED))


def test_a_second_tab_follows_and_a_resent_move_plays_once(pair):
    mover, _ = pair
    draw = {"id": "once", "seq": mover.state["seq"], "move": "draw"}
    with mover.client.at(mover.code) as tab:
        ack = mover.ask("move", **draw)
        assert tab.ask("move", **draw) == ack
        assert len(tab.until(lambda state: state["drawn"])["hand"].split()) == 14
        assert tab.ask("ping") == {"type": "pong", "seq": ack["seq"]}


def test_two_racing_moves_give_one_winner(pair):
    mover, _ = pair
    with mover.client.at(mover.code) as tab:
        for name, socket in (("a", mover), ("b", tab)):
            socket.send("move", id=name, seq=socket.state["seq"], move="draw")
        answers = [socket.next("ack", "error") for socket in (mover, tab)]
    assert sorted(answer.get("code", "ack") for answer in answers) == ["ack", "stale"]


def test_refusals_name_their_cause_and_leave_the_socket_open_and_the_table_as_it_was(portal, pair):
    mover, other = pair
    seq = mover.state["seq"]
    draw = {"type": "move", "id": "x", "seq": seq, "move": "draw"}
    with Client(portal.url).at(mover.code) as watcher:
        for socket, frame, code, words in [
            (other, draw, "not_your_turn", "not your turn"),
            (watcher, draw, "not_seated", "seat"),
            (watcher, {"type": "preview", "move": ""}, "not_seated", "seat"),
            (watcher, {"type": "chat", "text": "hi"}, "not_signed_in", "Sign in"),
            (mover, draw | {"seq": 0}, "stale", "moved on"),
            (mover, draw | {"move": "dance"}, "bad_notation", "dance"),
            (mover, draw | {"seq": "1"}, "bad_message", "“seq”"),
            (mover, draw | {"id": None}, "bad_message", "“id”"),
            (mover, draw | {"move": "\ud800"}, "bad_message", "“move”"),
            (mover, draw | {"move": "x" * 5000}, "bad_message", "4 KiB"),
            (mover, {"type": "cheat"}, "bad_message", "one of"),
            (mover, [], "bad_message", "JSON object"),
        ]:
            socket.socket.send(json.dumps(frame))
            error = socket.next("error", "ack")
            assert (error["code"], words in error["message"]) == (code, True), error
    mover.socket.send(b"\x00")
    assert "binary" in mover.next("error")["message"]
    assert mover.ask("ping")["seq"] == seq


def test_a_flood_is_slowed_and_not_cut_off(pair):
    mover, _ = pair
    for _ in range(60):
        mover.send("nothing")
    codes = [mover.next("error")["code"] for _ in range(60)]
    assert codes[:15] == ["bad_message"] * 15
    assert "rate_limited" in codes
    mover.move("draw")


def test_refusals_previews_and_live_pages_are_in_the_browsers_language(pair):
    _, other = pair
    with other.client.connect("/ws/notices/", Accept_Language="it") as notices:
        assert "Hai una partita in corso" in notices.recv(10)
    with other.client.at(other.code, Accept_Language="it") as italian:
        assert "Prima pesca" in str(italian.ask("preview", move="")["held"])
        assert italian.ask("move", id="x", seq=99, move="draw")["message"] == "Non tocca a te."


def test_presence_counts_watchers_and_their_chat_passes_the_players_by(portal, pair):
    mover, other = pair
    with Client.signed_up(portal.url).at(mover.code) as watcher:
        while mover.next("presence")["watchers"] != 1:
            pass
        watcher.ask("chat", text="discard the king")
        other.ask("chat", phrase="good_luck")
        assert [line["text"] for line in mover.next("chat")["lines"]] == ["Good luck!"]
    other.socket.close()
    while mover.next("presence")["connected"] != [mover.client.name]:
        pass
    assert mover.ask("ping")["seq"] == other.state["seq"]


def test_signing_out_closes_the_socket(pair):
    mover, _ = pair
    mover.client.post("/accounts/logout/")
    with pytest.raises(ConnectionClosed):
        mover.next("never")


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "https://example.com", "null"])
def test_another_sites_page_cannot_open_a_socket(portal, origin):
    with pytest.raises(InvalidStatus):
        Client(portal.url).connect("/ws/lobby/", Origin=origin)


def test_celery_moves_the_computer_to_the_end_of_a_match(portal):
    anna = Client.signed_up(portal.url)
    with anna.at(anna.open_table(seats=3, bots=2)) as socket:
        start(socket)
        play(socket)
    assert sorted(player["bot"] for player in socket.state["players"]) == [False, True, True]
    assert {seat for seat, _ in socket.state["moves"]} == {0, 1, 2}


def test_celery_plays_a_turn_whose_time_has_run_out(portal, pair):
    mover, other = pair
    portal.stage("skip_time", seconds=106)
    other.until(is_my_turn)
    assert [move.split()[0] for _, move in other.state["moves"]] == ["draw", "discard"]
    assert other.state["players"][mover.state["you"]]["bank"] == 0


def test_of_people_racing_for_the_last_seat_one_sits_and_the_others_are_told(portal):
    host, *racers = [Client.signed_up(portal.url) for _ in range(9)]
    code = host.open_table()
    with ThreadPoolExecutor(len(racers)) as pool:
        answers = list(pool.map(lambda racer: racer.post(f"/tables/{code}/join/"), racers))
    assert {answer.status_code for answer in answers} == {302}
    told = ["Every seat" in racer.get(f"/tables/{code}/").text for racer in racers]
    with host.at(code) as socket:
        assert socket.state["players"][1]["name"] == racers[told.index(False)].name
    assert told.count(False) == 1


def test_after_kill_9_the_same_turn_goes_on(portal, pair):
    play(*pair, moves=7)
    before, code = [socket.state for socket in pair], pair[0].code
    web = portal.processes.get("serve") or portal.processes["web1"]
    web.kill()
    web.start()
    portal.wait_until_healthy()
    with pair[0].client.at(code) as first, pair[1].client.at(code) as second:
        for socket, state in zip((first, second), before, strict=True):
            assert socket.state | {"clock": None} == state | {"clock": None}
        play(first, second, moves=2)
        assert first.state["seq"] == before[0]["seq"] + 2


def test_a_sit_and_go_is_started_and_paid_by_celery(portal):
    event = portal.stage("tournament", max_players=2, buy_in=50)
    entrants = [Client.signed_up(portal.url) for _ in range(2)]
    with entrants[0].connect(f"/ws/tournaments/{event}/") as page:
        for entrant in entrants:
            entrant.post(f"/tournaments/{event}/join/")
        while not (link := re.search(r'href="/tables/(\w+)/" data-follow', page.recv(30))):
            pass
        with entrants[0].at(link[1]) as first, entrants[1].at(link[1]) as second:
            start(first, second)
            play(first, second)
        while "The tournament is over" not in page.recv(30):
            pass
    places = {player["name"]: player["place"] for player in first.state["players"]}
    for entrant in entrants:
        chips = {1: "1,050", 2: "950"}[places[entrant.name]]
        assert f'href="/chips/">{chips}<' in entrant.get("/").text
