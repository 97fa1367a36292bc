"""A table with no clock, and the computer standing in at one that has a clock."""

from dataclasses import replace

import pytest

from games.scala40.shuffle import EMPTY_CUT, digest
from games.table.record import record
from games.table.reducer import apply
from games.table.refusals import Refused
from games.table.state import Event, Kind, Person, Status, Void
from games.table.view import view
from tests.support.tables import (
    act,
    due,
    let_it_fall_due,
    miss_turns,
    move,
    playing,
    waiting,
    whole_turn,
)

DAY = 86400
UNTIMED = {"turn_seconds": 0, "bank_seconds": 0}
UNRATED = {"may_be_rated": False}


def seen_by(state, seat, now=0):
    return view(state, person_id=state.players[seat].person.id, now=now)


def test_with_no_clock_nothing_falls_due_until_fourteen_days_after_the_last_move():
    state = move(playing(**UNTIMED), "draw", at=DAY)
    state = act(state, Kind.RENAME, at=2 * DAY)
    assert due(state) == (15 * DAY, Kind.VOID, None)
    assert set(seen_by(state, 0)["clock"].values()) == {None}
    assert let_it_fall_due(state).void_reason is Void.NOBODY_MOVED


@pytest.mark.parametrize(("who_cuts", "wait"), [(1, 2), (0, 60)])
def test_with_no_clock_a_full_table_starts_without_those_who_have_not_cut(who_cuts, wait):
    state = act(waiting(**UNTIMED), Kind.READY, seat=who_cuts, at=5, text=digest("cut"))
    assert due(state) == (5 + wait, Kind.START, None)
    state = let_it_fall_due(state)
    assert state.status is Status.PLAYING
    assert {player.cut_hash for player in state.players} == {digest("cut"), EMPTY_CUT}
    assert not any(player.is_away for player in state.players)


def test_the_computer_plays_for_someone_who_is_away_to_the_end_and_the_record_holds():
    state, log = miss_turns(playing(**UNRATED), 0, 3), []
    assert (seen_by(state, 1)["stand_ins"], seen_by(state, 0)["clock"]["forfeit"]) == (True, None)
    while state.status is Status.PLAYING:
        log.append(due(state).kind if state.turn == 0 else None)
        state = let_it_fall_due(state) if state.turn == 0 else move(state, at=state.changed_at + 40)
    assert set(log) == {None, Kind.MOVE}
    assert state.changed_at - state.players[0].away_since > 120
    assert (state.void, state.players[0].left_by, state.players[0].turns_played) == (False, None, 0)


def test_whoever_comes_back_takes_the_hand_as_it_is_with_a_whole_turn():
    state = whole_turn(state := miss_turns(playing(**UNRATED), 0, 3), at=state.changed_at)
    state = let_it_fall_due(state)
    assert (state.turn, bool(state.match.deal.drawn)) == (0, True)
    state = act(state, Kind.RETURN, at=(back := state.changed_at + 0.5))
    assert due(state) == (back + 45, Kind.TIMEOUT, 0)


def test_nobody_forfeits_however_often_they_go_and_come():
    state = miss_turns(playing(target=5, **UNRATED), 0, 3)
    for _ in range(4):
        state = miss_turns(act(state, Kind.RETURN, seat=0, at=state.changed_at), 0, 1)
        assert not seen_by(state, 0)["told"]["last_chance"]
        assert due(state).kind is not Kind.FORFEIT
    assert state.players[0].missed_turns == 7


def test_with_nobody_there_an_unrated_match_waits_half_an_hour():
    state = playing(bots=1)
    while not state.is_deserted:
        state = let_it_fall_due(state)
    [seat] = [seat for seat, player in enumerate(state.players) if player.is_away]
    assert due(state) == (state.changed_at + 1800, Kind.VOID, None)
    assert seen_by(state, seat, state.changed_at)["clock"]["forfeit"] == 1800
    assert let_it_fall_due(state).void_reason is Void.DESERTED


@pytest.mark.parametrize(
    "setup", [{}, {"arranged": True, **UNRATED}, {"format_version": 1, **UNRATED}]
)
def test_rated_tournament_and_first_format_tables_keep_their_forfeits(setup):
    state = miss_turns(playing(**setup), 0, 3)
    assert not seen_by(state, 0)["stand_ins"]
    assert seen_by(state, 0, state.changed_at)["clock"]["forfeit"] == 120


def test_a_match_begun_by_a_guest_stays_unrated_and_its_record_has_their_moves():
    state = waiting(seated=1)
    maria, account = Person(8, "Maria (ospite 8)", is_guest=True), Person(9, "maria")
    state = apply(state, Event(Kind.SIT, 0, maria))
    hand_over = Event(Kind.HAND_OVER, 0, account, "8")
    assert (state.is_rated, apply(state, hand_over).is_rated) == (False, True)
    for player in state.players:
        state = apply(state, Event(Kind.READY, 0, player.person, digest("cut")))
    with pytest.raises(Refused, match="already_seated"):
        apply(state, replace(hand_over, person=Person(1, "p1")))
    log = [Event(Kind.RESIGN, 0, maria), hand_over]
    state = apply(apply(state, log[0]), hand_over)
    assert not state.is_rated
    [entry] = (written := record(state, log))["log"]
    assert written["players"][entry["seat"]]["name"] == "maria"


def test_resigning_after_a_stand_in_has_played_is_not_told_as_staying_away():
    state = miss_turns(playing(**UNRATED), 0, 3)
    state = act(state, Kind.RESIGN, seat=0, at=state.changed_at + 600)
    assert (state.players[0].left_by, state.players[0].stayed_away) == (Kind.RESIGN, False)


def test_a_new_name_does_not_begin_the_call_again():
    state = act(waiting(call_seconds=30), Kind.READY, seat=0, at=5, text=digest("cut"))
    assert due(act(state, Kind.RENAME, seat=1, at=30)) == (35, Kind.LEAVE, 1)
