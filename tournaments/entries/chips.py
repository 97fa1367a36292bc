"""A tournament's movements in the ledger. Each has a key of its own, so none happens twice."""

from portal.wallet import services as wallet
from portal.wallet.models import Transfer
from tournaments.models import Entry, Tournament


def charge(entry: Entry) -> None:
    if buy_in := entry.tournament.buy_in:
        wallet.transfer(
            key=f"{Transfer.Reason.BUY_IN.value}:{_key(entry)}",
            reason=Transfer.Reason.BUY_IN,
            target=wallet.pool(entry.tournament.pool_key),
            source=wallet.account_of(entry.user),
            amount=buy_in,
            memo=entry.tournament.name,
        )


def refund(entry: Entry) -> None:
    _pay_out(Transfer.Reason.REFUND, entry, entry.tournament.buy_in)


def pay(entry: Entry, chips: int) -> None:
    _pay_out(Transfer.Reason.PRIZE, entry, chips)


def take_back(entry: Entry, chips: int) -> None:
    pool, memo = wallet.pool(entry.tournament.pool_key), entry.tournament.name
    wallet.take_back(key=_key(entry), user=entry.user, target=pool, amount=chips, memo=memo)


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


def _pay_out(reason: Transfer.Reason, entry: Entry, amount: int) -> None:
    if amount:
        wallet.pay_out(
            key=f"{reason.value}:{_key(entry)}",
            reason=reason,
            source=wallet.pool(entry.tournament.pool_key),
            user=entry.user,
            amount=amount,
            memo=entry.tournament.name,
        )
