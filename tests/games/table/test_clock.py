import pytest

from games.table.state import Kind
from tests.support.tables import (
    act,
    due,
    let_it_fall_due,
    miss_turns,
    move,
    playing,
    rigged,
    waiting,
    whole_turn,
)


def test_a_turn_lasts_its_time_plus_the_bank_and_drawing_does_not_restart_it():
    state = playing()
    assert due(state) == due(move(state, "draw", at=30)) == (105, Kind.TIMEOUT, state.turn)


@pytest.mark.parametrize(("seconds", "bank"), [(45, 60), (55, 50), (105, 0)])
def test_only_time_beyond_the_turn_is_taken_from_the_bank(seconds, bank):
    state = playing()
    assert whole_turn(state, at=seconds).players[state.turn].bank == bank


def test_banks_refill_at_each_deal():
    state = whole_turn(playing(target=3), at=100)
    while state.match.deal.number == 1:
        state = move(state, at=100)
    assert [player.bank for player in state.players] == [60, 60]


def test_on_expiry_the_server_draws_and_lays_nothing():
    state = rigged(playing(), hand="KH KS KD QH QS QD 2C", opened=False, drawn=False)
    after = let_it_fall_due(state).match.deal
    assert [played.move for played in after.history] == [
        "draw",
        f"discard {state.match.deal.stock[0]}",
    ]
    assert after.table == ()


def test_on_expiry_a_drawn_card_that_fits_gives_way_to_the_dearest_that_may_go():
    state = rigged(playing(), hand="2C KS X 8H", table=["5H 6H 7H"])
    assert let_it_fall_due(state).match.deal.history[-1].move == "discard KS"


def test_after_three_missed_turns_the_seat_is_away_and_its_turns_pass_at_once():
    state = miss_turns(playing(), 0, 2)
    assert not state.players[0].is_away
    state = miss_turns(state, 0, 1)
    assert state.players[0].is_away
    state = whole_turn(state, at=state.changed_at + 5)
    assert due(state) == (state.changed_at, Kind.TIMEOUT, 0)


def test_a_played_turn_clears_the_missed_ones():
    state = miss_turns(playing(), 0, 2)
    state = whole_turn(whole_turn(state, at=state.changed_at), at=state.changed_at)
    assert not miss_turns(state, 0, 2).players[0].is_away


def test_returning_gives_the_next_turn_its_time():
    state = miss_turns(playing(), 0, 3)
    now = state.changed_at + 20
    state = whole_turn(act(state, Kind.RETURN, seat=0, at=now), at=now)
    assert due(state) == (now + 45, Kind.TIMEOUT, 0)


def test_two_minutes_away_forfeits():
    state = miss_turns(playing(), 0, 3)
    left_at = state.changed_at
    state = let_it_fall_due(whole_turn(state, at=left_at + 40))
    assert due(state) == (left_at + 120, Kind.FORFEIT, 0)
    assert let_it_fall_due(state).match.places == (2, 1)


@pytest.mark.parametrize("bots", [0, 1])
def test_a_casual_table_that_everyone_has_left_is_void(bots):
    state = playing(bots=bots)
    while due(state):
        state = let_it_fall_due(state)
    assert state.void


def test_a_table_that_never_fills_expires():
    assert let_it_fall_due(waiting(seated=1)).void


def test_a_bot_moves_after_a_pause():
    state = playing(bots=1)
    if not state.players[state.turn].person.is_bot:
        state = whole_turn(state)
    assert due(state).kind is Kind.MOVE
    assert due(state).at >= state.changed_at + 1


def second_deal(**options):
    state = playing(3, target=3, **options)
    while state.match.deal.number == 1:
        state = move(state)
    return state


def test_each_persons_clock_waits_for_the_score_sheet_until_they_draw():
    state = second_deal()
    for _ in range(3):
        assert due(state).at == state.changed_at + 30 + 105
        state = move(state, "draw", at=state.changed_at + 4)
        assert due(state).at == state.changed_at + 105
        state = whole_turn(state, at=state.changed_at)
    assert due(state).at == state.changed_at + 105


def test_format_1_gives_ten_seconds_to_the_first_player_alone():
    state = second_deal(format_version=1)
    assert due(state).at == due(move(state, "draw", at=4)).at == 10 + 105
    assert due(whole_turn(state)).at == 105
