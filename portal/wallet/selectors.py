from typing import Any

from django.db.models import Case, F, Q, QuerySet, Sum, When, Window
from django.utils import timezone

from portal.accounts.models import User

from .models import Account, Transfer

RUN_OUT_BELOW = 100
TOPPED_UP_TO = 200


def balance(user: User) -> int:
    return Account.objects.filter(owner=user).values_list("balance", flat=True).first() or 0


def statement(user: User) -> QuerySet[Any]:
    """Every movement, latest first, with its `change` and the `balance` after it."""
    account = Account.objects.filter(owner=user).first()
    change = Case(When(target=account, then=F("amount")), default=-F("amount"))
    movements = Transfer.objects.filter(Q(source=account) | Q(target=account))
    return movements.annotate(change=change, balance=Window(Sum(change), order_by="pk")).order_by(
        "-pk"
    )


def top_up_key(user: User) -> str:
    return f"top-up:{user.pk}:{timezone.localdate()}"


def top_up_due(user: User) -> int:
    """What today's top-up would give, which is nothing if it has been had or is not needed."""
    worth = balance(user)
    if worth >= RUN_OUT_BELOW or Transfer.objects.filter(key=top_up_key(user)).exists():
        return 0
    worth += _refundable(user)
    return TOPPED_UP_TO - worth if worth < RUN_OUT_BELOW else 0


def _refundable(user: User) -> int:
    """Buy-ins in pools that still hold chips. A pool is emptied when its event ends."""
    paid = Transfer.objects.filter(
        reason=Transfer.Reason.BUY_IN, source__owner=user, target__balance__gt=0
    )
    returned = Transfer.objects.filter(
        reason=Transfer.Reason.REFUND, target__owner=user, source__balance__gt=0
    )
    staked, refunded = (rows.aggregate(chips=Sum("amount", default=0)) for rows in (paid, returned))
    return int(staked["chips"] - refunded["chips"])
