from collections import Counter
from collections.abc import Iterable, Iterator

from portal.wallet.models import Account, Transfer

from .entries.chips import entry_of
from .lifecycle.settlement import Award, awards
from .models import Tournament
from .progress import Progress, progress_of

Reason = Transfer.Reason


def faults(tournaments: Iterable[Tournament] | None = None) -> Iterator[str]:
    for tournament in Tournament.objects.order_by("pk") if tournaments is None else tournaments:
        try:
            progress = progress_of(tournament)
        except KeyError:
            yield f"tournament {tournament.pk}: a table does not seat those who were booked at it"
            continue
        # Nothing else can be worked out from pairs that are not whole.
        found = list(_pair_faults(progress))
        found = found or [
            *_round_faults(progress),
            *_award_faults(progress),
            *_chip_faults(progress),
        ]
        for fault in found:
            yield f"tournament {tournament.pk}: {fault}"


def _pair_faults(progress: Progress) -> Iterator[str]:
    needs_a_partner = progress.tournament.pairs and progress.event.rounds
    for entry in progress.entries.values():
        partner = progress.entries.get(entry.partner_id or 0)
        is_paired = partner is not None and partner.partner_id == entry.pk
        if (entry.partner_id or needs_a_partner) and not is_paired:
            yield f"{entry.user} is not in a pair"
        elif partner and bool(entry.left_by) != bool(partner.left_by):
            yield f"only one of {entry.user} and {partner.user} has left"


def _round_faults(progress: Progress) -> Iterator[str]:
    status, rounds = progress.tournament.status, progress.event.rounds
    if status != Tournament.Status.CANCELLED and (status == Tournament.Status.OPEN) == bool(rounds):
        yield f"it is {status} and has {len(rounds)} rounds"
    should_be_over = rounds if progress.tournament.ended_at else rounds[:-1]
    for number, meetings in enumerate(should_be_over, start=1):
        if not all(meeting.is_over for meeting in meetings):
            yield f"round {number} was left with a table in play"


def _award_faults(progress: Progress) -> Iterator[str]:
    is_finished = progress.tournament.status == Tournament.Status.FINISHED
    due = awards(progress) if is_finished else {}
    for pk, entry in progress.entries.items():
        stored = Award(entry.place, entry.prize, entry.season_points)
        if stored != due.get(pk, Award()):
            yield f"{entry.user} has {stored}, but the tables give {due.get(pk, Award())}"


def _chip_faults(progress: Progress) -> Iterator[str]:
    tournament = progress.tournament
    pool = Account.objects.filter(key=tournament.pool_key).first()
    moved: Counter[tuple[int | None, str]] = Counter()
    for transfers, player in ((pool.received, "source"), (pool.sent, "target")) if pool else ():
        for key, reason, amount, owner in transfers.values_list(
            "key", "reason", "amount", f"{player}__owner"
        ):
            entry = progress.entries.get(entry_of(key) or 0)
            if entry and owner in (entry.user_id, None):
                is_undoing = reason in (Reason.REVERSAL, Reason.COVER)
                moved[entry.pk, Reason.PRIZE if is_undoing else reason] += (
                    -amount if is_undoing else amount
                )
    is_cancelled = tournament.status == Tournament.Status.CANCELLED
    for pk, entry in progress.entries.items():
        for reason, amount in (
            (Reason.BUY_IN, tournament.buy_in),
            (Reason.REFUND, tournament.buy_in if is_cancelled else 0),
            (Reason.PRIZE, entry.prize),
        ):
            if moved[pk, reason] != amount:
                yield f"the ledger does not show a {reason.value} of {amount} for {entry.user}"
    expected = 0 if tournament.ended_at else tournament.buy_in * len(progress.entries)
    if (held := pool.balance if pool else 0) != expected:
        yield f"its pool holds {held} chips and should hold {expected}"
