"""Filling a database quickly. `Portal.stage` reaches these as "bench.NAME"."""

import time
from datetime import timedelta
from functools import reduce

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

from games.liveness import uptime
from games.models import LogEntry, Table
from games.scala40.bots.medium import choose_move
from games.scala40.shuffle import digest
from games.services import seating
from games.services.play import person
from games.storage import store
from games.table.reducer import apply
from games.table.state import Event, Kind
from portal.accounts.models import User
from portal.notifications.models import Subscription
from portal.wallet.models import Account
from tests.bench.textbook_table import TERMS, TextbookTable, to_json
from tests.support.client import PASSWORD
from tests.support.counted import count_everything
from tests.support.push_service import Device
from tournaments.lifecycle import directing
from tournaments.models import Entry, Pairing, Tournament


def _people(stem, count, **fields):
    names = (f"{stem}{number}" for number in range(count))
    people = User.objects.bulk_create(User(username=n, folded_name=n, **fields) for n in names)
    Account.objects.bulk_create(
        Account(key=f"player:{user.pk}", kind="player", owner=user, balance=1000) for user in people
    )
    return people


def people_with_passwords(stem, count):
    return [user.username for user in _people(stem, count, password=make_password(PASSWORD))]


@transaction.atomic
def sessions(stem, count):
    return list(map(_session, _people(stem, count)))


def _session(user):
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return session.session_key


def tables(stem, count, textbook=False, played=0):
    """Started tables of four, on eight different deals, with each seat's session and the moves.

    They have made different numbers of moves already, from none to `played`.
    """
    if textbook:
        with connection.schema_editor() as editor:
            editor.create_model(TextbookTable)
    with transaction.atomic():
        people, now, made, logs = _people(stem, 4 * count), uptime.now(), [], []
        terms = Table(mode=TERMS.mode, target=TERMS.target, clock="slow")
        for number in range(count):
            four = list(map(person, people[4 * number : 4 * number + 4]))
            made.append(
                seating._new_table(terms.for_a_table_of(4), waits_until=now, is_arranged=True)
            )
            logs.append(
                [
                    Event(kind, now, p, digest(str(number % 8)))
                    for kind in (Kind.SIT, Kind.READY)
                    for p in four
                ]
            )
        firsts = zip(made[:8], logs, strict=False)
        matches = [reduce(apply, log, store.blank_state(table)).match for table, log in firsts]
        scripts = []
        for number, log in enumerate(logs):
            script, done = _script(matches[number % 8]), number * played // count
            log += [
                Event(Kind.MOVE, now, person(people[4 * number + seat]), text, f"m{index}")
                for index, (seat, text) in enumerate(script[:done])
            ]
            scripts.append(script[done:])
        store.create(made, logs)
        for number, table in enumerate(made if textbook else ()):
            names = [user.username for user in people[4 * number : 4 * number + 4]]
            state = to_json(matches[number % 8]) | {"players": names, "seq": table.seq}
            TextbookTable.objects.create(code=table.code, state=state)
        return [
            {
                "code": table.code,
                "sessions": list(map(_session, people[4 * n : 4 * n + 4])),
                "script": scripts[n],
            }
            for n, table in enumerate(made)
        ]


_scripts = {}


def _script(match):
    if (key := match.deal.chance.key) not in _scripts:
        _scripts[key] = moves = []
        while match.deal.number < TERMS.target:
            moves.append((match.turn, choose_move(match.deal.position(match.turn))))
            match = match.play(moves[-1][1])
    return _scripts[key]


@transaction.atomic
def open_event(stem, players):
    soon = timezone.now() + timedelta(hours=1)
    event = Tournament.objects.create(
        name=stem.title(), format="swiss", max_players=players, starts_at=soon
    )
    people = _people(stem, players)
    Entry.objects.bulk_create(Entry(tournament=event, user=user) for user in people)
    return {"pk": event.pk, "path": event.get_absolute_url(), "sessions": [*map(_session, people)]}


def subscribe_entrants(pk, service):
    keys = Device("").subscription["keys"]
    fields = {"service": service, "site": service, "language": "it"}
    Subscription.objects.bulk_create(
        Subscription(
            user_id=user,
            endpoint=f"{service}/{user}",
            public_key=keys["p256dh"],
            secret=keys["auth"],
            **fields,
        )
        for user in Entry.objects.filter(tournament=pk).values_list("user", flat=True)
    )


def start_event(pk, tables):
    """Seconds from the start time until a worker has committed every table of round one."""
    Tournament.objects.filter(pk=pk).update(starts_at=timezone.now())
    began = time.monotonic()
    while Pairing.objects.filter(tournament=pk).count() < tables:
        time.sleep(0.05)
    return time.monotonic() - began


def cancel_event(pk):
    directing.cancel(pk)


def let_the_database_settle():
    """Rows that an evening brings over hours have come at once, ahead of the planner's figures."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def clock():
    return uptime.now()


def timeouts(codes):
    return LogEntry.objects.filter(table__code__in=codes, kind=Kind.TIMEOUT).count()


def stored_matches(count, entries=0):
    """More finished matches, as copies of one that was really played. For PostgreSQL."""
    model = Table.objects.filter(status="finished", is_void=False).earliest("pk")
    last = Table.objects.latest("pk").pk
    count_everything()

    def copy(cursor, table, source, **changes):
        columns = [c.name for c in connection.introspection.get_table_description(cursor, table)][
            1:
        ]
        values = ", ".join(changes.get(column, f'original."{column}"') for column in columns)
        names = ", ".join(f'"{column}"' for column in columns)
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} original, {source}"
        )

    copies = f"games_table copy WHERE copy.id > {last} AND original.table_id = {model.pk}"
    with transaction.atomic(), connection.cursor() as cursor:
        series = f"generate_series(1, {count}) n WHERE original.id = {model.pk}"
        copy(cursor, "games_table", series, code=f"'old' || ({last} + n)")
        copy(cursor, "games_seat", copies, table_id="copy.id")
        month = "original.month - make_interval(months => (copy.id % 24)::int)"
        copy(cursor, "stats_seatcount", copies, table_id="copy.id", month=month)
        copy(
            cursor, "games_logentry", f"{copies} AND original.seq <= {entries}", table_id="copy.id"
        )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        cursor.execute("CHECKPOINT")
