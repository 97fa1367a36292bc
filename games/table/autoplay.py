"""What the server does when something falls due: a bot's move, or the clock's for a person."""

from games.scala40.bots import LEVELS
from games.scala40.notation import DRAW, RE_ENTER, RETIRE
from games.scala40.timeout import forced_discard

from .clock import Due
from .state import Event, Kind, Person, Status, TableState, Void

# The texts of a `LEAVE` that the clock made, and that the host made.
UNANSWERED, REMOVED = "unanswered", "removed"


def due_event(state: TableState, due: Due, now: float) -> Event:
    if due.kind is Kind.VOID and state.status is Status.PLAYING and not state.setup.is_timed:
        return Event(Kind.VOID, now, text=Void.NOBODY_MOVED)
    if due.seat is None:
        return Event(due.kind, now)
    person = state.players[due.seat].person
    if state.match is None:
        return Event(due.kind, now, person, UNANSWERED)
    deal, is_choice, text = state.match.deal, bool(state.match.choosing), ""
    if due.kind is Kind.MOVE:
        text = RE_ENTER if is_choice else LEVELS[state.setup.bot_level](deal.position(due.seat))
        return _computers_move(person, now, text)
    if due.kind is Kind.TIMEOUT:
        text = RETIRE if is_choice else str(forced_discard(deal))
    return Event(due.kind, now, person, text)


def hasty_move(state: TableState, now: float) -> Event:
    """A move that takes no thought, for a bot whose own has not come."""
    assert state.match
    match = state.match
    if match.choosing:
        text = RE_ENTER
    else:
        text = str(forced_discard(match.deal)) if match.deal.drawn else DRAW
    return _computers_move(state.players[match.turn].person, now, text)


def _computers_move(person: Person, now: float, text: str) -> Event:
    return Event(Kind.MOVE if person.is_bot else Kind.STAND_IN, now, person, text)
