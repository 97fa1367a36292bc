"""These really commit, unlike other tests in this process."""

from contextlib import suppress
from dataclasses import dataclass

import pytest
from django.db import connection, transaction

from games import tasks
from games.models import LogEntry, Rating
from games.services import play
from games.storage import store
from portal.accounts.models import User
from portal.realtime import facts
from portal.realtime.hub import hub
from tests.support.people_scenes import play_for_real, say
from tests.support.staging import make_move, player, started_table

pytestmark = pytest.mark.django_db(transaction=True)


class UndoneOnPurpose(Exception):
    pass


@pytest.fixture
def told(monkeypatch):
    """Each message and task, with whether a transaction was open and how long the logs were."""
    told = []

    def note(kind):
        told.append((kind, connection.in_atomic_block, LogEntry.objects.count()))

    monkeypatch.setattr(hub, "send", lambda group, message: note(message["type"]))
    monkeypatch.setattr(tasks.move_bot, "apply_async", lambda *args, **options: note("move_bot"))
    return told


ACTS = {
    "a move": (make_move, "table_changed"),
    "an ending": (lambda code: play.resign(code=code, user=player("anna")), "notices_changed"),
    "a chat line": (lambda code: say(code, "anna", "ciao"), "chat_said"),
    "a bot's turn": (lambda code: started_table(["carla"], bots=1, cut="3"), "move_bot"),
}


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("wrapping", [suppress, transaction.atomic])
def test_nobody_is_told_until_the_change_is_committed(told, act, wrapping):
    code, (do, kind) = started_table(["anna", "bruno"]), ACTS[act]
    told.clear()
    with wrapping():
        do(code)
    assert (kind, False, LogEntry.objects.count()) in told
    assert [kind for kind, was_uncommitted, _ in told if was_uncommitted] == []


@pytest.mark.parametrize("act", ACTS)
def test_what_is_rolled_back_is_neither_told_nor_cached_nor_rated(told, act):
    code = play_for_real(started_table(["anna", "bruno"]))
    seq = store.load(code).seq
    told.clear()
    with suppress(UndoneOnPurpose), transaction.atomic():
        ACTS[act][0](code)
        raise UndoneOnPurpose
    assert (told, store.load(code).seq, Rating.objects.count()) == ([], seq, 0)


def test_a_listener_before_the_commit_can_undo_it_and_one_after_cannot():
    @dataclass(frozen=True)
    class Rang:
        name: str

    @facts.before_commit(Rang)
    def object_to_bruno(fact):
        if fact.name == "bruno":
            raise UndoneOnPurpose

    @facts.after_commit(Rang)
    def fail(fact):
        heard.append((fact.name, connection.in_atomic_block))
        raise KeyError

    heard = []
    for name in ("anna", "bruno"):
        with suppress(UndoneOnPurpose), transaction.atomic():
            facts.report(Rang(player(name).username))
    assert heard == [("anna", False)]
    assert list(map(str, User.objects.all())) == ["anna"]
