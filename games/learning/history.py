"""A finished match played through again, once for all who look at it in this process."""

from functools import lru_cache
from typing import NamedTuple

from games.storage import store
from games.table.record import Moment, moments, stand_in_steps
from games.table.state import Status, TableState


class History(NamedTuple):
    # Step N is the Nth of these.
    moments: list[Moment]
    stand_in_steps: set[int]

    @staticmethod
    def is_kept_for(state: TableState) -> bool:
        return state.status is Status.FINISHED and state.match is not None

    @staticmethod
    @lru_cache(maxsize=16)
    def of(table_id: int, state: TableState) -> "History":
        events = store.events(table_id)
        return History(moments(state, events), stand_in_steps(events))
