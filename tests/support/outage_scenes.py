"""Scenes for the tests in which a part of the portal is slow or dead."""

from django.conf import settings
from django.utils import timezone
from redis import Redis

from games import tasks
from games.liveness import uptime
from games.models import Heartbeat
from games.services import play
from games.storage import store
from tournaments.models import Entry

from .staging import browser_of, entered, make_move, skip_time, started_table
from .waiting import until


def about_to_call_a_bot(name):
    """A table at which a person has drawn, so that their next move gives the turn to a bot."""
    code = started_table([name], bots=1)
    while (state := store.load(code)).players[state.turn].person.is_bot:
        skip_time(max(0, store.due(state).at - uptime.now()))
        play.act_if_due(code)
    make_move(code, "draw")
    return {"code": code, "session": browser_of(name).session.session_key}


def give_the_workers_tasks_to_hold():
    """As they hold a bot's move during its pause."""
    for _ in range(10):
        tasks.sweep.apply_async(countdown=600)
    broker = Redis.from_url(settings.REDIS_URL)
    until(lambda: not broker.llen("celery"), "the workers to take them")


def clock():
    row = Heartbeat.objects.get(name="portal")
    is_stopped = (timezone.now() - row.beat_at).total_seconds() > 1.5 * uptime.LONGEST_STEP
    return {"reading": uptime.now(), "is_stopped": is_stopped}


def reminders_due(count):
    event = entered(count, stem="forgetful", starts_in=600)
    Entry.objects.filter(tournament=event).update(reminder_link="/", reminder_language="en")
