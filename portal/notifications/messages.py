"""What a push says, read from how things stand now. One that is no longer true has no message."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext

from games.liveness import uptime
from games.storage import store
from games.table.clock import AWAY_SECONDS_TO_FORFEIT
from games.table.state import Status, TableState
from portal.accounts import guest_names
from portal.accounts.models import Block
from portal.friends.waiting import open_challenges
from tournaments.models import Tournament

from .models import Kind, Push

_A_DAY = timedelta(days=1)
_NEWS_OF_A_FRIEND_LASTS = timedelta(hours=1)


class Message(NamedTuple):
    """Names and a page. Nothing of the cards is read."""

    title: str
    body: str
    url: str
    true_until: datetime


def message_of(push: Push) -> Message | None:
    """In the active language."""
    user = push.subscription.user
    if user.is_banned or not user.is_active:
        return None
    message = _BY_KIND[push.kind](push, user.pk)
    return message if message and message.true_until > timezone.now() else None


def is_turn_of(user_id: int, state: TableState) -> bool:
    return state.turn is not None and state.turn == state.seat_of(user_id)


def opponents_of(user_id: int, state: TableState) -> str:
    others = (player.person for player in state.players if player.person.id != user_id)
    return ", ".join(guest_names.shown(person.name) for person in others)


def _turn(push: Push, user_id: int) -> Message | None:
    state, url = _table_of(push)
    if not is_turn_of(user_id, state):
        return None
    body = gettext("In your match with %(names)s.") % {"names": opponents_of(user_id, state)}
    return Message(gettext("Your turn at Scala 40"), body, url, push.created_at + 2 * _A_DAY)


def _challenge(push: Push, user_id: int) -> Message | None:
    for challenge in open_challenges([user_id]):
        if (table := challenge.table).pk == push.table_id:
            name = {"name": challenge.challenger.shown_name}
            closes_at = min(_moment_of(table.waits_until), push.created_at + 2 * _A_DAY)
            title = gettext("%(name)s challenges you at Scala 40") % name
            return Message(title, gettext("Tap to answer."), table.get_absolute_url(), closes_at)
    return None


def _friend(push: Push, user_id: int) -> Message | None:
    state, url = _table_of(push)
    mine, theirs = state.seat_of(user_id), state.seat_of(push.person_id)
    if mine is None or theirs is None or state.status is Status.FINISHED:
        return None
    is_blocked = Block.objects.filter(user=user_id, blocked=push.person_id).exists()
    if state.players[mine].has_acted or is_blocked:
        return None
    name = {"name": guest_names.shown(state.players[theirs].person.name)}
    title = gettext("%(name)s has sat down at your table") % name
    body = gettext("Tap to play.") if state.is_full else gettext("Tap to see the table.")
    return Message(title, body, url, push.created_at + _NEWS_OF_A_FRIEND_LASTS)


def _check_in(push: Push, user_id: int) -> Message | None:
    event = push.tournament
    if not (event and event.starts_at and event.is_checking_in):
        return None
    is_expected = event.entries.filter(user=user_id, has_checked_in=False).exists()
    if event.status != Tournament.Status.OPEN or not is_expected:
        return None
    title = gettext("Check-in is open for %(name)s.") % {"name": event.name}
    deadline = {"time": time_format(timezone.localtime(event.starts_at), "H:i T")}
    body = gettext("Check in by %(time)s, or your place is given up.") % deadline
    return Message(title, body, event.get_absolute_url(), event.starts_at)


def _event_table(push: Push, user_id: int) -> Message | None:
    state, url = _table_of(push)
    seat = state.seat_of(user_id)
    if seat is None or state.status is Status.FINISHED:
        return None
    if state.players[seat].came or state.players[seat].left_by:
        return None
    assert push.table
    title = gettext("Your table in %(name)s is ready.") % {"name": push.table.title}
    forfeit_at = _moment_of(state.setup.waits_until + AWAY_SECONDS_TO_FORFEIT)
    return Message(title, gettext("Tap to play."), url, forfeit_at)


def _table_of(push: Push) -> tuple[TableState, str]:
    assert push.table
    return store.load(push.table.code), reverse("table", args=[push.table.code])


def _moment_of(reading: float) -> datetime:
    return timezone.now() + timedelta(seconds=reading - uptime.now())


_BY_KIND: dict[str, Callable[[Push, int], Message | None]] = {
    Kind.TURN: _turn,
    Kind.CHALLENGE: _challenge,
    Kind.FRIEND: _friend,
    Kind.CHECK_IN: _check_in,
    Kind.EVENT_TABLE: _event_table,
}
