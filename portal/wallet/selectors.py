from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, QuerySet, Sum, When, Window
from django.dispatch import Signal
from django.utils import timezone

from portal.accounts.models import User

from .models import Account, Transfer

RUN_OUT_BELOW = 100
TOPPED_UP_TO = 200

# Sent with `user`. Whatever takes buy-ins answers with a list of that player's `Stake`s.
stakes_wanted = Signal()


class Stake(NamedTuple):
    """A buy-in that could still come back, as a refund or as a prize."""

    event_name: str
    chips: int


def balance(user: User) -> int:
    return Account.objects.filter(owner=user).values_list("balance", flat=True).first() or 0


def balances(user_ids: Collection[int]) -> dict[int, int]:
    if not user_ids:
        return {}
    return dict(Account.objects.filter(owner__in=user_ids).values_list("owner", "balance"))


def statement(user: User) -> QuerySet[Any]:
    """Every movement, latest first, with its `change` and the `balance` after it."""
    account = Account.objects.filter(owner=user).first()
    change = Case(When(target=account, then=F("amount")), default=-F("amount"))
    movements = Transfer.objects.filter(Q(source=account) | Q(target=account))
    return movements.annotate(change=change, balance=Window(Sum(change), order_by="pk")).order_by(
        "-pk"
    )


def debt(user: User) -> int:
    """What the house has covered for this player, and has not had back."""
    covered = Q(reason=Transfer.Reason.COVER, target__owner=user)
    repaid = Q(reason=Transfer.Reason.REPAYMENT, source__owner=user)
    lent, returned = (
        Transfer.objects.filter(rows).aggregate(chips=Sum("amount", default=0))["chips"]
        for rows in (covered, repaid)
    )
    return int(lent - returned)


def stakes(user: User) -> list[Stake]:
    answers: list[Any] = stakes_wanted.send(Account, user=user)
    return [stake for _, answer in answers for stake in answer]


def top_up_key(user: User) -> str:
    return f"top-up:{user.pk}:{timezone.localdate()}"


def has_topped_up_today(user: User) -> bool:
    return Transfer.objects.filter(key=top_up_key(user)).exists()


def top_up_due(user: User) -> int:
    """What today's top-up would give, which is nothing if it has been had or is not needed."""
    worth = balance(user)
    if worth >= RUN_OUT_BELOW or has_topped_up_today(user):
        return 0
    if staked := sum(stake.chips for stake in stakes(user)):
        worth += max(0, staked - debt(user))
    return TOPPED_UP_TO - worth if worth < RUN_OUT_BELOW else 0
