"""What the server does when something falls due: a bot's move, or the clock's for a person."""

from games.scala40.bots import IN_A_HURRY, LEVELS
from games.scala40.notation import DRAW, RE_ENTER, RETIRE
from games.scala40.timeout import forced_discard

from .clock import Due
from .state import Event, Kind, Status, TableState, Void

# The texts of a `LEAVE` that the clock made, and that the host made.
UNANSWERED, REMOVED = "unanswered", "removed"


def due_event(state: TableState, due: Due, now: float) -> Event:
    """Whatever takes no thought, which is all but the computer's move."""
    assert due.kind is not Kind.MOVE
    if due.kind is Kind.VOID and state.status is Status.PLAYING and not state.setup.is_timed:
        return Event(Kind.VOID, now, text=Void.NOBODY_MOVED)
    if due.seat is None:
        return Event(due.kind, now)
    person = state.players[due.seat].person
    if state.match is None:
        return Event(due.kind, now, person, UNANSWERED)
    text = ""
    if due.kind is Kind.TIMEOUT:
        text = RETIRE if state.match.choosing else str(forced_discard(state.match.deal))
    return Event(due.kind, now, person, text)


def thought_out_move(state: TableState, *, in_a_hurry: bool = False) -> str:
    assert state.match
    if state.match.choosing:
        return RE_ENTER
    choose = (IN_A_HURRY if in_a_hurry else LEVELS)[state.setup.bot_level]
    return choose(state.match.position(state.match.turn))


def hasty_move(state: TableState) -> str:
    """A move that takes no thought, for a bot whose own has not come."""
    assert state.match
    if state.match.choosing:
        return RE_ENTER
    return str(forced_discard(state.match.deal)) if state.match.deal.drawn else DRAW


def computers_move(state: TableState, now: float, text: str) -> Event:
    assert state.match
    person = state.players[state.match.turn].person
    return Event(Kind.MOVE if person.is_bot else Kind.STAND_IN, now, person, text)
