"""Whether nobody can reach the portal, from what every web process notes beside its heartbeat.

It is cut off when nothing has arrived anywhere for a few seconds, although two people or more were
connected and have not closed their pages. Anything at all that arrives ends that.
"""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from portal.realtime import way_in

_HEARD = "way in.heard"
_CUT_OFF = "way in.cut off"
_WITNESS = "way in.witness."

_SILENCE = timedelta(seconds=5)
# Gives back the silence that it took to notice, while pages reconnect.
_GRACE = _SILENCE
# It may be the last two players' own network that has gone, and their table must end some time.
_LONGEST = timedelta(minutes=15)

# The names of heartbeats, with their times.
Notes = Mapping[str, datetime]


def news(stored: Notes, now: datetime) -> dict[str, datetime]:
    """What this process has to add."""
    seen = {_HEARD: way_in.heard_at()}
    seen |= {f"{_WITNESS}{pk}": at for pk, at in way_in.witnesses().items()}
    times = {name: datetime.fromtimestamp(at, UTC) for name, at in seen.items()}
    newer = {name: at for name, at in times.items() if name not in stored or at > stored[name]}
    return newer | (for_a_few_seconds(now) if _is_cut_off({**stored, **newer}, now) else {})


def for_a_few_seconds(now: datetime) -> dict[str, datetime]:
    """The note that stops the clocks."""
    return {_CUT_OFF: now}


def stops_the_clocks(notes: Notes, now: datetime) -> bool:
    return _CUT_OFF in notes and now - notes[_CUT_OFF] < _GRACE


def outdated(notes: Notes) -> list[str]:
    """Witnesses of nothing, since others have been heard long after them."""
    return [name for name, at in _witnesses(notes).items() if at < notes[_HEARD] - _SILENCE]


def _is_cut_off(notes: Notes, now: datetime) -> bool:
    silent = sum(at >= notes[_HEARD] for at in _witnesses(notes).values())
    return silent >= way_in.WITNESSES_NEEDED and _SILENCE < now - notes[_HEARD] < _LONGEST


def _witnesses(notes: Notes) -> Notes:
    return {name: at for name, at in notes.items() if name.startswith(_WITNESS)}
