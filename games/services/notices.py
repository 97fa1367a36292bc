"""Telling those who were elsewhere how their table went on without them."""

from django.dispatch import receiver
from django.urls import reverse

from games.storage import store
from games.table.autoplay import UNANSWERED
from games.table.state import Event, Kind, Player, Status, TableState
from portal.notices.services import take_back, tell

from . import presence


def about(code: str) -> str:
    return f"table:{code}"


@receiver(store.table_changed)
def tell_the_absent(before: TableState, after: TableState, event: Event, **kwargs: object) -> None:
    code = after.setup.code
    if event.person and event.kind is Kind.LEAVE and event.text == UNANSWERED:
        tell([event.person.id], "seat_given_up", about=about(code), link=reverse("lobby"))
    seats = [
        seat
        for seat, player in enumerate(after.players)
        if _is_done(after, seat) and not _is_done(before, seat) and _is_news(after, player)
    ]
    here = presence.user_ids(code) if seats else []
    for seat in seats:
        player = after.players[seat]
        if player.person.id not in here:
            tell(
                [player.person.id],
                "table_ended",
                about=about(code),
                link=reverse("table", args=[code]),
                void=after.void_reason,
                place=after.match.places[seat] if after.match else None,
                stayed_away=player.stayed_away,
            )


def note_seen(state: TableState, user_id: int | None) -> None:
    """The table's own page says the same."""
    seat = state.seat_of(user_id)
    if user_id and seat is not None and (state.match is None or _is_done(state, seat)):
        take_back([user_id], about=about(state.setup.code))


def _is_news(state: TableState, player: Player) -> bool:
    if player.person.is_bot or (player.left_by and not player.stayed_away):
        return False
    # A tournament tells of its own absences, prizes and cancellation, but not of dropping off.
    has_dropped_off = player.came and bool(player.forced_move) and not state.void
    return has_dropped_off or not state.setup.arranged


def _is_done(state: TableState, seat: int) -> bool:
    has_a_place = state.match is not None and state.match.places[seat] is not None
    return has_a_place or state.status is Status.FINISHED
