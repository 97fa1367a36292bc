"""A tournament's movements in the ledger. Each has a key of its own, so none happens twice."""

from portal.wallet import services as wallet
from portal.wallet.models import Transfer

from .models import Entry


def transfer_key(reason: Transfer.Reason, entry: Entry) -> str:
    return f"{reason.value}:entry:{entry.pk}"


def charge(entry: Entry) -> None:
    _move(Transfer.Reason.BUY_IN, entry, entry.tournament.buy_in)


def refund(entry: Entry) -> None:
    _move(Transfer.Reason.REFUND, entry, entry.tournament.buy_in)


def pay(entry: Entry) -> None:
    _move(Transfer.Reason.PRIZE, entry, entry.prize)


def _move(reason: Transfer.Reason, entry: Entry, amount: int) -> None:
    pool, player = wallet.pool(entry.tournament.pool_key), wallet.account_of(entry.user)
    source, target = (player, pool) if reason is Transfer.Reason.BUY_IN else (pool, player)
    wallet.transfer(
        key=transfer_key(reason, entry),
        reason=reason,
        source=source,
        target=target,
        amount=amount,
        memo=entry.tournament.name,
    )
