import json
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from games.liveness import heartbeat, uptime
from games.models import Heartbeat, LogEntry, Table
from games.scala40.bots import IN_A_HURRY, LEVELS
from games.scala40.shuffle import EMPTY_CUT, digest
from games.services import play
from games.storage import store
from games.table.state import Event, Kind
from portal.refusals import Refusal
from tests.support.apps import SEED
from tests.support.staging import make_move, play_moves, player, skip_time, started_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def code():
    return started_table(["anna", "bruno"], clock="normal")


def send(code, text, *, move_id="m", seq=None, by=None):
    state = store.load(code)
    user = by or player(state.players[state.turn].person.name)
    seen = state.seq if seq is None else seq
    return play.move(code=code, user=user, move_id=move_id, seen_seq=seen, text=text)


def test_a_repeated_id_gets_the_same_answer_whatever_it_now_says_and_plays_nothing(code):
    state = store.load(code)
    mover = player(state.players[state.turn].person.name)
    seq = send(code, "draw")
    legal = f"discard {store.load(code).match.deal.drawn}"
    assert [send(code, text) for text in ("draw", "nonsense", legal)] == [seq] * 3
    make_move(code)
    assert send(code, "draw", seq=0, by=mover) == seq
    assert store.load(code).seq == seq + 1


def test_two_seats_may_use_the_same_id(code):
    first = send(code, "draw")
    make_move(code)
    assert send(code, "draw") == first + 2


def test_a_move_made_before_this_turns_draw_is_stale(code):
    seq = send(code, "draw")
    with pytest.raises(Refusal, match="stale"):
        send(code, "discard 2C", move_id="other", seq=seq - 1)


def test_a_refused_move_stores_nothing(code):
    entries = LogEntry.objects.count()
    with pytest.raises(Refusal, match="card_not_in_hand"):
        send(code, "meld 2C 3D 4H")
    assert LogEntry.objects.count() == entries


def test_a_writer_who_is_beaten_to_the_next_entry_decides_again(code):
    seen = []

    def decide(state, now):
        seen.append(state.seq)
        if len(seen) == 1:
            make_move(code)
        return Event(Kind.RESIGN, now, play.person(player("anna")))

    assert store.append(code, decide).seq == seen[0] + 2
    assert seen == [seen[0], seen[0] + 1]


def test_the_clock_plays_a_turn_once_and_only_when_it_is_due(code):
    seq = store.load(code).seq
    skip_time(104)
    assert play.act_if_due(code).seq == seq
    skip_time(2)
    assert [play.act_if_due(code).seq for _ in range(2)] == [seq + 1] * 2
    assert LogEntry.objects.last().kind == "timeout"


def test_time_during_which_the_portal_was_down_is_charged_to_nobody(code, monkeypatch):
    monkeypatch.setattr(uptime, "_last_seen", None)
    Heartbeat.objects.create(name="portal", beat_at=timezone.now() - timedelta(hours=3))
    seq = store.load(code).seq
    assert play.act_if_due(code).seq == seq
    heartbeat.beat()
    assert Table.objects.get().due_at - uptime.now() > 103
    assert Heartbeat.objects.get(name="portal").beat_at > timezone.now() - timedelta(minutes=1)


def test_the_record_appears_when_the_match_is_over_with_the_seed_and_each_cuts_hash(client):
    code = started_table(["anna"], bots=1, cut="my cut")
    assert client.get(f"/tables/{code}/record.json").status_code == 404
    assert SEED not in client.get(f"/tables/{code}/").text
    play_moves(code)
    record = json.loads(client.get(f"/tables/{code}/record.json").content)
    assert (record["seed"], record["commitment"]) == (SEED, digest(SEED))
    assert [cut["hash"] for cut in record["cuts"]] == [digest("my cut"), EMPTY_CUT]
    assert sorted((p["place"], p["deals_won"]) for p in record["players"]) == [(1, 1), (2, 0)]


@pytest.fixture
def bot_to_move():
    code = started_table(["anna"], bots=1, bot_level="master")
    while not (state := store.load(code)).players[state.turn].person.is_bot:
        make_move(code)
    return code


@pytest.mark.parametrize(("wait", "levels"), [(0.1, LEVELS), (2, IN_A_HURRY)])
def test_a_bot_thinks_less_when_it_has_queued(bot_to_move, monkeypatch, wait, levels):
    monkeypatch.setitem(levels, "master", think := Mock(return_value="draw"))
    monkeypatch.setattr(uptime, "now", lambda: store.load(bot_to_move).changed_at + wait)
    assert play.act_if_due(bot_to_move).match.deal.drawn
    assert think.call_args.args[0].match.mode == "deals"


def test_a_bot_thinks_once_and_drops_a_thought_that_the_table_has_outrun(bot_to_move, monkeypatch):
    def think(position):
        thoughts.append(position)
        make_move(bot_to_move, "draw")
        return "draw"

    thoughts, seq = [], store.load(bot_to_move).seq
    monkeypatch.setitem(LEVELS, "master", think)
    monkeypatch.setattr(uptime, "now", lambda: store.load(bot_to_move).changed_at + 0.1)
    assert (play.act_if_due(bot_to_move).seq, len(thoughts)) == (seq + 1, 1)
