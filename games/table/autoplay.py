"""What the server does when something falls due: a bot's move, or the clock's for a person."""

from games.scala40.bots import LEVELS
from games.scala40.notation import DRAW, RE_ENTER, RETIRE
from games.scala40.timeout import forced_discard

from .clock import Due
from .state import Event, Kind, TableState

# The text of a `LEAVE` that the clock made.
UNANSWERED = "unanswered"


def due_event(state: TableState, due: Due, now: float) -> Event:
    if due.seat is None:
        return Event(due.kind, now)
    person = state.players[due.seat].person
    if state.match is None:
        return Event(due.kind, now, person, UNANSWERED)
    deal, is_choice, text = state.match.deal, bool(state.match.choosing), ""
    if due.kind is Kind.MOVE:
        text = RE_ENTER if is_choice else LEVELS[state.setup.bot_level](deal.position(due.seat))
    elif due.kind is Kind.TIMEOUT:
        text = RETIRE if is_choice else str(forced_discard(deal))
    return Event(due.kind, now, person, text)


def stand_in_event(state: TableState, now: float) -> Event:
    """A move that takes no thought, for a bot whose own has not come."""
    assert state.match
    match = state.match
    if match.choosing:
        text = RE_ENTER
    else:
        text = str(forced_discard(match.deal)) if match.deal.drawn else DRAW
    return Event(Kind.MOVE, now, state.players[match.turn].person, text)
