"""The reducer's part for choosing partners, while a table of pairs waits."""

from .refusals import Reason, Refused
from .state import TableState

_ON_A_SIDE = 2


def has_room_on(state: TableState, side: int) -> bool:
    """For a person, to whom a bot gives way."""
    people = [p for p in state.players if p.side == side and not p.person.is_bot]
    return len(people) < _ON_A_SIDE


def take_a_side(state: TableState, seat: int, chosen: str) -> TableState:
    """With none chosen, people join the host and bots sit against them."""
    if state.setup.arranged:
        return state.with_player(seat, side=state.setup.terms.side_of(seat))
    state = state.with_player(seat, side=None)
    if chosen:
        return _claim(state, seat, int(chosen))
    hosts = next((p.side for p in state.players if p.side is not None and not p.person.is_bot), 0)
    first = _other(hosts) if state.players[seat].person.is_bot else hosts
    is_free = len(_seats_on(state, first)) < _ON_A_SIDE
    return state.with_player(seat, side=first if is_free else _other(first))


def _claim(state: TableState, seat: int, side: int) -> TableState:
    if not has_room_on(state, side):
        raise Refused(Reason.SIDE_FULL)
    if len(seats := _seats_on(state, side)) == _ON_A_SIDE:
        bot = max(other for other in seats if state.players[other].person.is_bot)
        state = state.with_player(bot, side=_other(side))
    return state.with_player(seat, side=side)


def _seats_on(state: TableState, side: int) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if player.side == side]


def _other(side: int) -> int:
    return 1 - side
