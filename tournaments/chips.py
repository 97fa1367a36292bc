"""A tournament's movements in the ledger. Each has a key of its own, so none happens twice."""

from portal.wallet import services as wallet
from portal.wallet.models import Transfer

from .models import Entry, Tournament


def charge(entry: Entry) -> None:
    _move(Transfer.Reason.BUY_IN, entry, entry.tournament.buy_in)


def refund(entry: Entry) -> None:
    _move(Transfer.Reason.REFUND, entry, entry.tournament.buy_in)


def pay(entry: Entry) -> None:
    _move(Transfer.Reason.PRIZE, entry, entry.prize)


def take_back_prize(entry: Entry) -> None:
    if entry.prize:
        pool, player = wallet.pool(entry.tournament.pool_key), wallet.account_of(entry.user)
        memo = entry.tournament.name
        wallet.take_back(key=_key(entry), source=player, target=pool, amount=entry.prize, memo=memo)


def bring_pool_to(tournament: Tournament, chips: int) -> None:
    """The house makes up a guarantee, and has back what nobody can be paid."""
    house, pool = wallet.house(), wallet.pool(tournament.pool_key)
    source, target = (house, pool) if chips > pool.balance else (pool, house)
    wallet.transfer(
        key=f"guarantee:{tournament.pool_key}:{tournament.settlements}",
        reason=Transfer.Reason.GUARANTEE,
        source=source,
        target=target,
        amount=abs(chips - pool.balance),
        memo=tournament.name,
    )


def entry_of(key: str) -> int | None:
    """The entry that a transfer's key names, if it names one."""
    _, kind, pk, *_ = key.split(":")
    return int(pk) if kind == "entry" else None


def _key(entry: Entry) -> str:
    return f"entry:{entry.pk}:{entry.tournament.settlements}"


def _move(reason: Transfer.Reason, entry: Entry, amount: int) -> None:
    if not amount:
        return
    pool, player = wallet.pool(entry.tournament.pool_key), wallet.account_of(entry.user)
    source, target = (player, pool) if reason is Transfer.Reason.BUY_IN else (pool, player)
    wallet.transfer(
        key=f"{reason.value}:{_key(entry)}",
        reason=reason,
        source=source,
        target=target,
        amount=amount,
        memo=entry.tournament.name,
    )
