import time

import pytest

from games.services import play
from games.storage import cache, store
from tests.support.staging import player, started_table

pytestmark = pytest.mark.django_db


def test_a_finished_table_is_forgotten_though_no_other_is_played(
    django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(cache, "_kept", {})
    over, in_play = (started_table(["anna", "bruno"]) for _ in range(2))
    play.resign(code=over, user=player("anna"))
    with django_capture_on_commit_callbacks(execute=True):
        for code in (over, in_play):
            store.load(code)
    later = time.monotonic() + 11
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert (cache.forget_expired(), bool(cache.get(in_play))) == (1, True)
