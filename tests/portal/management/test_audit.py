from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from games.models import LogEntry, Seat, Table
from portal.management.commands import audit
from portal.wallet.models import Account, Transfer
from tests.support.staging import played_tournament, started_table
from tournaments.models import Entry, Tournament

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


def test_a_recent_audit_leaves_out_only_what_ended_long_ago():
    played_tournament(players=2, buy_in=50)
    long_ago = timezone.now() - timedelta(days=10)
    Table.objects.update(finished_at=long_ago)
    Tournament.objects.update(ended_at=long_ago)
    in_play = started_table(["anna", "bruno"])
    TAMPERINGS["does not match its commitment"]()
    TAMPERINGS["but the tables give"]()

    def faults(days):
        with pytest.raises(CommandError):
            call_command("audit", days=days, stdout=(report := StringIO()))
        return report.getvalue()

    assert {line.split(":")[0] for line in faults(9).splitlines()} == {f"table {in_play}"}
    assert "but the tables give" in faults(11)
    assert faults(11).count("commitment") == 2
    with pytest.raises(CommandError, match="--days must be from 0"):
        call_command("audit", days=-1)


def test_a_long_audit_shows_its_progress_apart_from_its_findings(monkeypatch, capsys):
    monkeypatch.setattr(audit, "_QUIET_SECONDS", 0)
    started_table(["anna", "bruno"])
    call_command("audit")
    findings, progress = capsys.readouterr()
    assert ("Tables: 100%" in progress, findings.count("\n")) == (True, 1)
