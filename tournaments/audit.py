from collections.abc import Iterator

from portal.wallet.models import Account, Transfer

from .chips import transfer_key
from .formats import knockout
from .models import Entry, Tournament
from .results import Round, rounds_of
from .running import final_awards


def faults() -> Iterator[str]:
    for tournament in Tournament.objects.order_by("pk"):
        entries, rounds = list(tournament.entries.select_related("user")), rounds_of(tournament)
        for fault in (
            *_bracket_faults(tournament, entries, rounds),
            *_award_faults(tournament, entries, rounds),
            *_chip_faults(tournament, entries),
        ):
            yield f"tournament {tournament.pk}: {fault}"


def _bracket_faults(
    tournament: Tournament, entries: list[Entry], rounds: list[Round]
) -> Iterator[str]:
    has_started = tournament.status in (Tournament.Status.RUNNING, Tournament.Status.FINISHED)
    if has_started != bool(rounds):
        yield f"it is {tournament.status} and has {len(rounds)} rounds"
    due = [entry.pk for entry in entries]
    for played in rounds:
        if sorted(entrant for table in played.result for entrant in table) != sorted(due):
            yield f"round {played.number} does not seat exactly those who were still in"
        due = knockout.winners(played.result)


def _award_faults(
    tournament: Tournament, entries: list[Entry], rounds: list[Round]
) -> Iterator[str]:
    is_finished = tournament.status == Tournament.Status.FINISHED
    awards = final_awards(tournament, rounds) if is_finished else {}
    for entry in entries:
        place, prize = awards.get(entry.pk, (None, 0))
        if (entry.place, entry.prize) != (place, prize):
            yield (
                f"{entry.user} has place {entry.place} and prize {entry.prize}, "
                f"but the tables give place {place} and prize {prize}"
            )


def _chip_faults(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    pool = Account.objects.filter(key=tournament.pool_key).first()
    moved = {}
    if pool:
        moved = {
            key: (owner, amount)
            for rows in (
                pool.received.values_list("key", "source__owner", "amount"),
                pool.sent.values_list("key", "target__owner", "amount"),
            )
            for key, owner, amount in rows
        }
    is_cancelled = tournament.status == Tournament.Status.CANCELLED
    for entry in entries:
        for reason, amount in (
            (Transfer.Reason.BUY_IN, tournament.buy_in),
            (Transfer.Reason.REFUND, tournament.buy_in if is_cancelled else 0),
            (Transfer.Reason.PRIZE, entry.prize),
        ):
            if moved.get(transfer_key(reason, entry), (entry.user_id, 0)) != (
                entry.user_id,
                amount,
            ):
                yield f"the ledger does not show a {reason.value} of {amount} for {entry.user}"
    expected = 0 if tournament.ended_at else tournament.buy_in * len(entries)
    if (held := pool.balance if pool else 0) != expected:
        yield f"its pool holds {held} chips and should hold {expected}"
