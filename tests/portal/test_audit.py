from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.models import LogEntry, Seat, Table
from portal.wallet.models import Account, Transfer
from tests.support.staging import played_tournament
from tournaments.models import Entry

pytestmark = pytest.mark.django_db

TAMPERINGS = {
    "its balance is": lambda: Account.objects.filter(kind="player").update(
        balance=F("balance") + 1
    ),
    "does not show a prize": lambda: Transfer.objects.filter(reason="prize").delete(),
    "but the tables give": lambda: Entry.objects.filter(place=2).update(place=1),
    "differ from what its log gives": lambda: Seat.objects.update(points=F("points") + 1),
    "does not match its commitment": lambda: Table.objects.update(seed="0" * 64),
    "is refused": lambda: LogEntry.objects.filter(kind="move", seq=6).update(text="discard X"),
    "should hold entries": lambda: LogEntry.objects.filter(seq=7).delete(),
}


def test_a_played_tournament_is_clean():
    played_tournament(players=3, buy_in=50)
    call_command("audit", stdout=(report := StringIO()))
    assert "agree" in report.getvalue()


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_tampering_is_found_and_named(fault):
    played_tournament(players=2, buy_in=50)
    TAMPERINGS[fault]()
    with pytest.raises(CommandError):
        call_command("audit", stdout=(report := StringIO()))
    assert fault in report.getvalue()
