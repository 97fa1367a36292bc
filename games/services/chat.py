"""Talk at a table. What spectators say is kept from the players until the match is over."""

import re
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import groups
from games.models import LONGEST_CHAT_MESSAGE, ChatMessage, Table
from games.storage import store
from games.table.state import UNFINISHED, Status, TableState
from portal.accounts import sanctions
from portal.accounts.models import Sanction, User
from portal.realtime.publish import publish
from portal.refusals import Refusal

PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "thanks": _("Thank you!"),
    "one_moment": _("One moment, please."),
    "good_game": _("Good game!"),
}

_MOST_MESSAGES = 5
_WITHIN = timedelta(seconds=10)
_HISTORY = 50
# Control characters, and those that would turn the text around them back to front.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

Line = dict[str, Any]


@transaction.atomic
def say(*, code: str, user: User, text: str, is_phrase: bool, frame_id: str = "") -> None:
    text = _checked(text, is_phrase)
    # The lock makes the limit, and saying a thing once, hold for one person on many sockets.
    speaker = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    said = user.chat_messages.filter(table__code=code, frame_id=frame_id, text=text)
    if frame_id and said.exists():
        return
    if speaker.is_muted:
        raise Refusal("muted", _why_muted(user))
    recent = ChatMessage.objects.filter(user=user, created_at__gt=timezone.now() - _WITHIN)
    if recent.count() >= _MOST_MESSAGES:
        raise Refusal("rate_limited", gettext("You are writing too fast: wait a few seconds."))
    table = Table.objects.get(code=code)
    if user.is_guest and not table.is_private:
        raise Refusal("not_signed_in", gettext("A guest can write only at a private table."))
    message = table.chat.create(
        user=speaker,
        text=text,
        is_phrase=is_phrase,
        frame_id=frame_id,
        is_from_watcher=store.load(code).seat_of(user.pk) is None,
    )
    publish(groups.table(code), "chat_said", lines=[_line(message)])


def tables_with_any(codes: Collection[str]) -> set[str]:
    said = ChatMessage.objects.filter(table__code__in=codes)
    return set(said.values_list("table__code", flat=True).distinct())


def history(code: str, with_watchers: bool) -> list[Line]:
    messages = ChatMessage.objects.filter(table__code=code, is_removed=False).select_related("user")
    if not with_watchers:
        messages = messages.filter(is_from_watcher=False)
    return [_line(message) for message in messages.order_by("-pk")[:_HISTORY]][::-1]


def readable_by(staff_id: int | None) -> QuerySet[ChatMessage]:
    """Staff who are playing must not read their own table's spectators, either."""
    playing_at = Table.objects.filter(status__in=UNFINISHED, seats__user=staff_id)
    messages = ChatMessage.objects.exclude(is_from_watcher=True, table__in=playing_at)
    return messages.select_related("user")


def text_of(message: ChatMessage) -> str:
    return str(in_readers_language(_line(message))["text"])


def hears_watchers(state: TableState, reader_id: int | None) -> bool:
    return state.status is Status.FINISHED or state.seat_of(reader_id) is None


def in_readers_language(line: Line) -> Line:
    text = str(PHRASES[line["text"]]) if line["is_phrase"] else line["text"]
    return {"id": line["id"], "name": line["name"], "text": text, "watcher": line["watcher"]}


def _line(message: ChatMessage) -> Line:
    return {
        "id": message.pk,
        "user_id": message.user_id,
        "name": message.user.username,
        "text": message.text,
        "is_phrase": message.is_phrase,
        "watcher": message.is_from_watcher,
    }


def _why_muted(user: User) -> str:
    mute = sanctions.latest(user, Sanction.Kind.MUTE)
    why = gettext("Staff have muted you: %(reason)s") % {"reason": mute.reason}
    if mute.ends_at is None:
        return why
    left = gettext("time left: %(time)s") % {"time": timeuntil(mute.ends_at)}
    return f"{why} ({left})"


def _checked(text: str, is_phrase: bool) -> str:
    if is_phrase and text not in PHRASES:
        raise Refusal(
            "bad_message",
            gettext("“phrase” must be one of: %(keys)s.") % {"keys": ", ".join(PHRASES)},
        )
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    if not 0 < len(text) <= LONGEST_CHAT_MESSAGE:
        message = gettext("A message has from 1 to %(longest)d characters.")
        raise Refusal("bad_message", message % {"longest": LONGEST_CHAT_MESSAGE})
    return text
