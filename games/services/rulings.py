"""What an organiser or staff do to a table."""

from collections.abc import Mapping

from games.storage import store
from games.table.state import Event, Kind, Status, TableState, Void
from portal.accounts.models import User

from .play import person


def abort(code: str) -> None:
    """End a table with no result, unless it has ended already."""

    def decide(state: TableState, now: float) -> Event | None:
        is_over = state.status is Status.FINISHED
        return None if is_over else Event(Kind.VOID, now, text=Void.CALLED_OFF)

    store.append(code, decide)


def set_places(code: str, places: Mapping[int, int]) -> None:
    """End a match, or correct one that is over, with this place for each user's id."""

    def decide(state: TableState, now: float) -> Event:
        text = " ".join(str(places[player.person.id]) for player in state.players)
        return Event(Kind.RULING, now, text=text)

    _stop_waiting(code)
    store.append(code, decide)


def expel(code: str, user: User) -> None:
    """Forfeit a seat at an arranged table, if it is still in the match."""

    def decide(state: TableState, now: float) -> Event | None:
        is_waiting = state.status is Status.WAITING
        staying = [p for p in state.players if not p.left_by] if is_waiting else state.still_in
        if state.status is Status.FINISHED or all(p.person.id != user.pk for p in staying):
            return None
        # Those who have an opponent left keep their wait. One who has none need not.
        if is_waiting and (len(staying) == 2 or state.setup.terms.pairs):
            return Event(Kind.START, now)
        return Event(Kind.FORFEIT, now, person(user))

    # The first may only start the match.
    for _ in range(2):
        store.append(code, decide)


def _stop_waiting(code: str) -> None:
    def decide(state: TableState, now: float) -> Event | None:
        return Event(Kind.START, now) if state.status is Status.WAITING else None

    store.append(code, decide)
