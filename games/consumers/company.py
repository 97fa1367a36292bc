"""What a table's socket is told of the company, when it opens. Many are looked up together."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from uuid import UUID

from games import selectors
from games.services import chat, notices, presence, rematches
from games.table.state import Status, TableState
from portal.accounts.models import Block
from portal.realtime import lanes
from portal.realtime.batches import Batches
from portal.realtime.hub import Message


@dataclass(frozen=True, eq=False)
class Arrival:
    socket: UUID
    state: TableState
    user_id: int | None


class Welcome(NamedTuple):
    blocked: frozenset[int]
    messages: list[Message]


def talk_so_far(
    state: TableState, lines: list[chat.Line], blocked: frozenset[int]
) -> list[Message]:
    # The page may have had some of them before their author was blocked.
    unwanted = [line["id"] for line in lines if line["user_id"] in blocked]
    messages: list[Message] = [
        {"type": "chat_said", "lines": lines},
        {"type": "chat_removed", "ids": unwanted},
    ]
    if state.status is Status.FINISHED:
        messages.append({"type": "rematch_changed", **rematches.standing_offer(state.setup.code)})
    return messages


def _welcome(arrivals: list[Arrival]) -> dict[Arrival, Welcome]:
    presence.record(*(arrival.socket for arrival in arrivals))
    notices.note_seen(*((arrival.state, arrival.user_id) for arrival in arrivals))
    user_ids = {arrival.user_id for arrival in arrivals if arrival.user_id}
    blocks = list(Block.objects.filter(user__in=user_ids).values_list("user", "blocked"))
    calling = selectors.codes_calling(user_ids)
    talking = chat.tables_with_any({arrival.state.setup.code for arrival in arrivals})
    history, welcomes = cache(chat.history), {}
    for arrival in arrivals:
        state, user_id, code = arrival.state, arrival.user_id, arrival.state.setup.code
        blocked = frozenset(other for blocker, other in blocks if blocker == user_id)
        lines = history(code, chat.hears_watchers(state, user_id)) if code in talking else []
        messages = talk_so_far(state, lines, blocked)
        if others := [other for other in calling[user_id] if other != code]:
            messages.append({"type": "table_ready", "code": others[0]})
        welcomes[arrival] = Welcome(blocked, messages)
    return welcomes


def _see_off(sockets: list[UUID]) -> dict[UUID, None]:
    presence.record(*sockets)
    return dict.fromkeys(sockets)


ARRIVALS = Batches("arrivals", _welcome, lanes.SOCKETS)
DEPARTURES = Batches("departures", _see_off, lanes.SOCKETS)
