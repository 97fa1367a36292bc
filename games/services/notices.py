"""Telling those who were elsewhere how their table went on without them."""

from django.urls import reverse

from games.storage.table_facts import SeatGivenUp, SeatsOut, seats_out
from games.table.state import Player, TableState
from portal.notices.models import Notice
from portal.notices.services import take_back, tell
from portal.realtime.facts import before_commit

from . import presence


def about(code: str) -> str:
    return f"table:{code}"


@before_commit(SeatGivenUp)
def tell_of_the_lost_seat(fact: SeatGivenUp) -> None:
    code, kind = fact.table.setup.code, "removed" if fact.is_by_the_host else "seat_given_up"
    tell([fact.person.id], kind, about=about(code), link=reverse("lobby"))


@before_commit(SeatsOut)
def tell_the_absent(fact: SeatsOut) -> None:
    table, code = fact.table, fact.table.setup.code
    seats = [seat for seat in fact.seats if _is_news(table, table.players[seat])]
    here = presence.user_ids(code) if seats else []
    for seat in seats:
        player = table.players[seat]
        if player.person.id not in here:
            tell(
                [player.person.id],
                "table_ended",
                about=about(code),
                link=reverse("table", args=[code]),
                void=table.void_reason,
                place=table.match.places[seat] if table.match else None,
                stayed_away=player.stayed_away,
            )


def note_seen(*arrivals: tuple[TableState, int | None]) -> None:
    """The table's own page says the same."""
    seen = {
        (user_id, about(state.setup.code))
        for state, user_id in arrivals
        if (seat := state.seat_of(user_id)) is not None
        # With no clock, a match starts without them.
        if state.match is None or seat in seats_out(state) or not state.setup.is_timed
    }
    stored = Notice.objects.filter(user__in={user_id for user_id, _ in seen})
    for user_id, subject in stored.values_list("user", "about") if seen else ():
        if (user_id, subject) in seen:
            take_back([user_id], about=subject)


def _is_news(state: TableState, player: Player) -> bool:
    if player.person.is_bot or (player.left_by and not player.stayed_away):
        return False
    # A tournament tells of its own absences, prizes and cancellation, but not of dropping off.
    has_dropped_off = player.came and bool(player.forced_move) and not state.void
    return has_dropped_off or not state.setup.arranged
