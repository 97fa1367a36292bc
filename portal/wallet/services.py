"""The only code that moves chips."""

from django.db import transaction
from django.db.models import F

from portal.accounts.models import User
from portal.publish import publish, user_group

from .models import Account, Transfer

WELCOME_CHIPS = 1000


class NotEnoughChips(Exception):
    def __init__(self, balance: int) -> None:
        super().__init__(balance)
        self.balance = balance


def house() -> Account:
    return Account.objects.get_or_create(key="house", kind=Account.Kind.HOUSE)[0]


def pool(key: str) -> Account:
    return Account.objects.get_or_create(key=key, kind=Account.Kind.POOL)[0]


@transaction.atomic
def account_of(user: User) -> Account:
    """A player's account, opened with the welcome chips if it is not there yet."""
    account, is_new = Account.objects.get_or_create(
        key=f"player:{user.pk}", kind=Account.Kind.PLAYER, owner=user
    )
    if is_new:
        transfer(
            key=f"welcome:{user.pk}",
            reason=Transfer.Reason.WELCOME,
            source=house(),
            target=account,
            amount=WELCOME_CHIPS,
        )
        account.refresh_from_db()
    return account


@transaction.atomic
def transfer(
    *,
    key: str,
    reason: Transfer.Reason,
    source: Account,
    target: Account,
    amount: int,
    memo: str = "",
) -> None:
    """Move chips, once for each key however often it is asked."""
    if amount == 0:
        return
    # Locking in one order keeps opposite transfers from deadlocking.
    both = Account.objects.filter(pk__in=[source.pk, target.pk]).order_by("pk")
    balances = dict(both.select_for_update(no_key=True).values_list("pk", "balance"))
    if Transfer.objects.filter(key=key).exists():
        return
    if source.kind != Account.Kind.HOUSE and balances[source.pk] < amount:
        raise NotEnoughChips(balances[source.pk])
    Transfer.objects.create(
        key=key, reason=reason, source=source, target=target, amount=amount, memo=memo
    )
    for account, change in ((source, -amount), (target, amount)):
        Account.objects.filter(pk=account.pk).update(balance=F("balance") + change)
        if account.owner_id:
            publish(user_group(account.owner_id))
