"""Setting a scene through the real services. Tests call these directly, or by `Portal.stage`."""

import json
import sys
from datetime import timedelta
from importlib import import_module
from unittest.mock import patch

from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection
from django.db.models import F
from django.forms import model_to_dict
from django.test import Client
from django.utils import timezone

from games.liveness import uptime
from games.models import Heartbeat, Table, TableTerms
from games.scala40.bots.medium import choose_move
from games.scala40.match import Match, Mode, Terms
from games.scala40.shuffle import Chance, digest
from games.services import play, rulings, seating
from games.storage import cache, store
from games.table.state import Status
from portal.accounts import sanctions
from portal.accounts.models import User
from tournaments.entries import registration
from tournaments.lifecycle import running
from tournaments.models import Tournament

from .apps import SEED
from .client import PASSWORD


def take_orders():
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        function, arguments = json.loads(line)
        home, _, name = function.rpartition(".")
        module = "tests.bench.scenes" if home == "bench" else f"tests.support.{home or 'staging'}"
        result = getattr(import_module(module), name)(**arguments)
        connection.close()
        print(json.dumps(result), file=answers, flush=True)


def player(name, **fields):
    found = User.objects.filter(username=name).first()
    return found or User.objects.create_user(name, f"{name}@example.com", PASSWORD, **fields)


def superuser(name):
    return player(name, is_staff=True, is_superuser=True).username


def started_table(
    names, cut="cut", mode="deals", target=1, clock="slow", bots=0, house_rules=(), **options
):
    pairs = options.pop("pairs", False)
    host, *guests = people = [player(name) for name in names]
    terms = TableTerms(len(names) + bots, mode, target, clock, tuple(house_rules), pairs)
    table = seating.open_table(host=host, terms=terms, bots=bots, **options)
    for guest in guests:
        seating.join(table=table, user=guest)
    for person in people:
        play.ready(code=table.code, user=person, cut=cut)
    return table.code


def make_move(code, text=None):
    """The computer's choice, unless one is given, for whoever is to move."""
    state = store.load(code)
    user = User.objects.get(pk=state.players[state.turn].person.id)
    text = text or ("reenter" if state.match.choosing else "")
    text = text or choose_move(state.match.deal.position(state.turn))
    play.move(code=code, user=user, move_id=f"s{state.seq}", seen_seq=state.seq, text=text)


def play_moves(code, moves=10_000):
    # Inside a test's transaction nothing is cached, and each move would replay all before it.
    with patch.dict(cache._kept), patch.object(cache, "keep_once_committed", cache._keep):
        for _ in range(moves):
            if store.load(code).status is not Status.PLAYING:
                break
            make_move(code)


def staged_table(names, moves, **options):
    code = started_table(names, **options)
    play_moves(code, moves)
    state = store.load(code)
    return {
        "code": code,
        "to_move": state.turn is not None and state.players[state.turn].person.name,
    }


def skip_time(seconds):
    """Move the portal's clock on, as if it had been running."""
    Heartbeat.objects.get_or_create(
        name="portal", defaults={"beat_at": timezone.now() + timedelta(days=1)}
    )
    Heartbeat.objects.update(uptime=F("uptime") + seconds)


def tournament(name="Coppa", starts_in=None, **fields):
    starts_at = None if starts_in is None else timezone.now() + timedelta(seconds=starts_in)
    return Tournament.objects.create(name=name, starts_at=starts_at, **fields).pk


def crowded_table(names):
    """The fullest table, of forty deals, at which someone still holds fourteen cards."""
    best = max(_late_moments(names), key=lambda moment: moment[0])
    _, cut, moves = best
    return staged_table(names, moves, cut=cut) | {"cards_down": best[0]}


def _late_moments(names):
    terms = Terms(len(names), Mode.DEALS, 1)
    for cut in map(str, range(40)):
        match = Match.start(terms, Chance.of(SEED, [digest(cut)] * len(names)))
        while not match.is_over:
            deal = match.deal
            if len(deal.hands[deal.turn]) == 14:
                yield sum(len(meld.slots) for meld in deal.table), cut, len(deal.history)
            match = match.play(choose_move(deal.position(deal.turn)))


def finish_tables():
    for table in Table.objects.filter(is_arranged=True).exclude(status=Status.FINISHED):
        for seat in table.seats.all():
            play.ready(code=table.code, user=seat.user, cut=seat.user.username)
        play_moves(table.code)


def miss_turns(code, turns):
    """Whoever is to move lets the clock run out so many times, while the others play."""
    seat = store.load(code).turn
    while (state := store.load(code)).players[seat].missed_turns < turns:
        if state.turn == seat:
            skip_time(store.due(state).at - uptime.now())
            play.act_if_due(code)
        else:
            make_move(code)


def entered(players, stem="entrant", **fields):
    """A tournament with this many entrants; a sit-and-go is then full."""
    pk = tournament(**{"max_players": players, "break_seconds": 0} | fields)
    for number in range(players):
        code = fields.get("entry_code", "")
        registration.enter(tournament_id=pk, user=player(f"{stem}{number}"), code=code)
    return pk


def start_time_comes(pk, ago=0):
    Tournament.objects.filter(pk=pk).update(starts_at=timezone.now() - timedelta(seconds=ago))


def decide_tables(absent=()):
    """End each tournament table at once: the first name wins, and the absent forfeit."""
    for table in Table.objects.filter(is_arranged=True).exclude(status=Status.FINISHED):
        seats = table.seats.filter(left_by="")
        present = sorted((s.user for s in seats if s.user.username not in absent), key=str)
        for user in present:
            play.ready(code=table.code, user=user, cut="cut")
        if len(present) < len(seats):
            skip_time(table.waits_until - uptime.now())
            play.act_if_due(table.code)
            skip_time(120)
            while store.due(state := store.load(table.code)) and any(
                p.is_away for p in state.still_in
            ):
                play.act_if_due(table.code)
        for user in present[:0:-1]:
            # In pairs, the first to go ends it.
            if not table.pairs or store.load(table.code).status is Status.PLAYING:
                play.resign(code=table.code, user=user)


def run_to_the_end(pk, finish=decide_tables, **options):
    while Tournament.objects.get(pk=pk).ended_at is None:
        finish(**options)
        running.advance(pk)
    return pk


def running_tournament(players, **fields):
    running.advance(pk := entered(players, **fields))
    return pk


def played_tournament(players, **fields):
    return run_to_the_end(entered(players, **fields), finish_tables)


def staff(name, group):
    user = player(name, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user.username


def sanction(name, kind):
    sanctions.impose(user=player(name), kind=kind, reason="rude", duration=timedelta(hours=1))


def browser_of(name, **headers):
    """Django's test client, signed in."""
    client = Client(headers=headers)
    client.force_login(player(name))
    return client


def session(name):
    return browser_of(name).session.session_key


def sessions(count, stem):
    """Session cookies of new players, quicker than signing each one up."""
    return [session(f"{stem}{number}") for number in range(count)]


def rows(model, columns=("pk",), **conditions):
    found = apps.get_model(model).objects.filter(**conditions).order_by("pk")
    return json.loads(json.dumps(list(found.values_list(*columns)), default=str))


def everything():
    """Every row of every table, as text, but for the heartbeats."""
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: json.dumps(
            list(model._base_manager.order_by("pk").values()), default=str, sort_keys=True
        )
        for model in models
        if model is not Heartbeat
    }


def table_with_a_missed_opening():
    """Over, and in its first turn the player could have opened."""
    code = started_table(["anna", "bruno"], cut="628", target=2)
    for move in ("draw", "discard 3S"):
        make_move(code, move)
    play_moves(code)
    return code


def table_offering_re_entry(names):
    code = started_table(names, mode="points", target=101, house_rules=["re_entry"])
    while not (state := store.load(code)).match.choosing:
        make_move(code)
    return {"code": code, "to_move": state.players[state.turn].person.name}


def abort_tables(codes):
    for code in codes:
        rulings.abort(code)


def form_for(row, **fields):
    """What admin's form would post for this row, with these fields changed."""
    values = model_to_dict(row) | fields
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }
