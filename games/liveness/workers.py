"""Whether Celery's workers are doing their work, as they last noted in the database."""

from datetime import timedelta

from django.utils import timezone

from games.models import Heartbeat

SCHEDULER = "scheduler"
BOTS = "bots"
_BOT_FAILED = "bot failed"

_PATIENCE = timedelta(seconds=15)
_BOTS_NOTE_EVERY = timedelta(seconds=5)
# Long enough for a monitor to see, and to last while a person takes their turn.
_FAILURE_SHOWS_FOR = timedelta(minutes=1)


def note_scheduler_alive() -> None:
    note(SCHEDULER)


def scheduler_is_alive() -> bool:
    return is_alive(SCHEDULER)


def note_bots_alive() -> None:
    # On SQLite, each write is one that a move may have to wait for.
    if not _was_noted(BOTS, within=_BOTS_NOTE_EVERY):
        note(BOTS)


def note_a_bot_failed() -> None:
    note(_BOT_FAILED)


def is_alive(worker: str) -> bool:
    return _was_noted(worker, within=_PATIENCE)


def bots_are_well() -> bool:
    return is_alive(BOTS) and not _was_noted(_BOT_FAILED, within=_FAILURE_SHOWS_FOR)


def note(name: str) -> None:
    # One statement, so that a worker which hangs holds no lock that the others need.
    Heartbeat.objects.bulk_create(
        [Heartbeat(name, beat_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["beat_at"],
    )


def _was_noted(name: str, *, within: timedelta) -> bool:
    return Heartbeat.objects.filter(name=name, beat_at__gt=timezone.now() - within).exists()
