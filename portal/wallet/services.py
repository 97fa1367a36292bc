"""The only code that moves chips."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.notices.services import tell
from portal.realtime.publish import publish, user_group
from portal.refusals import Refusal

from .models import Account, Transfer
from .selectors import debt, top_up_due, top_up_key

WELCOME_CHIPS = 1000


class NotEnoughChips(Refusal):
    def __init__(self, balance: int) -> None:
        message = gettext("The balance is only %(balance)d.") % {"balance": balance}
        super().__init__("short_of_chips", message)
        self.balance = balance


def house() -> Account:
    return Account.objects.get_or_create(key="house", kind=Account.Kind.HOUSE)[0]


def pool(key: str) -> Account:
    return Account.objects.get_or_create(key=key, kind=Account.Kind.POOL)[0]


@transaction.atomic
def account_of(user: User) -> Account:
    """A player's account, opened with the welcome chips if it is not there yet."""
    # Opened first, so that it is first in the order of locking.
    bank = house()
    account, is_new = Account.objects.get_or_create(
        key=f"player:{user.pk}", kind=Account.Kind.PLAYER, owner=user
    )
    if is_new:
        transfer(
            key=f"welcome:{user.pk}",
            reason=Transfer.Reason.WELCOME,
            source=bank,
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
) -> bool:
    """Move chips, once for each key however often it is asked. Returns whether any moved."""
    if amount == 0:
        return False
    balances = _locked_balances(source, target)
    if Transfer.objects.filter(key=key).exists():
        return False
    if source.kind != Account.Kind.HOUSE and balances[source.pk] < amount:
        raise NotEnoughChips(balances[source.pk])
    Transfer.objects.create(
        key=key, reason=reason, source=source, target=target, amount=amount, memo=memo
    )
    for account, change in ((source, -amount), (target, amount)):
        Account.objects.filter(pk=account.pk).update(balance=F("balance") + change)
        if account.owner_id:
            publish(user_group(account.owner_id), "notices_changed")
    return True


def prepare_to_pay(user_ids: Iterable[int]) -> None:
    """A debtor's payout goes on to the house, which must be locked before any player is."""
    if Transfer.objects.filter(reason=Transfer.Reason.COVER, target__owner__in=user_ids).exists():
        _locked_balances(house())


@transaction.atomic
def pay_out(
    *, key: str, reason: Transfer.Reason, source: Account, user: User, amount: int, memo: str
) -> None:
    """A refund or a prize. What the player owes the house comes out of it."""
    account = account_of(user)
    prepare_to_pay([user.pk])
    if not transfer(
        key=key, reason=reason, source=source, target=account, amount=amount, memo=memo
    ):
        return
    # Read again, since only now is the account locked against a correction.
    if owed := debt(user):
        transfer(
            key=f"repayment:{key}",
            reason=Transfer.Reason.REPAYMENT,
            source=account,
            target=house(),
            amount=min(owed, amount),
        )


@transaction.atomic
def take_back(*, key: str, user: User, target: Account, amount: int, memo: str) -> None:
    """Reverse a payment. The house covers what the player no longer holds, as a debt."""
    bank, account = house(), account_of(user)
    short = max(0, amount - _locked_balances(bank, account)[account.pk])
    for reason, payer, payee, chips in (
        (Transfer.Reason.COVER, bank, account, short),
        (Transfer.Reason.REVERSAL, account, target, amount),
    ):
        transfer(
            key=f"{reason.value}:{key}",
            reason=reason,
            source=payer,
            target=payee,
            amount=chips,
            memo=memo,
        )


@transaction.atomic
def top_up(user: User) -> bool:
    """Bring a player who has run out back to a few buy-ins, once a day."""
    bank, account = house(), account_of(user)
    _locked_balances(bank, account)
    return transfer(
        key=top_up_key(user),
        reason=Transfer.Reason.TOP_UP,
        source=bank,
        target=account,
        amount=top_up_due(user),
    )


@transaction.atomic
def adjust(*, user: User, change: int, key: str, memo: str) -> None:
    """Staff give chips, or with a negative change take them."""
    bank, account = house(), account_of(user)
    source, target = (bank, account) if change > 0 else (account, bank)
    reason = Transfer.Reason.ADJUSTMENT
    has_moved = transfer(
        key=f"adjustment:{key}",
        reason=reason,
        source=source,
        target=target,
        amount=abs(change),
        memo=memo,
    )
    if has_moved:
        kind = "chips_given" if change > 0 else "chips_taken"
        tell(
            [user.pk],
            kind,
            about=f"chips:{key}",
            link=reverse("statement"),
            chips=abs(change),
            why=memo,
        )


def lock_accounts(users: Sequence[User]) -> None:
    """For a transaction that will come back to them out of order, which could deadlock."""
    for account in (house(), *map(account_of, users)):
        _locked_balances(account)


def _locked_balances(*accounts: Account) -> dict[int, int]:
    # Locking in one order keeps opposite transfers from deadlocking.
    rows = Account.objects.filter(pk__in=[account.pk for account in accounts]).order_by("pk")
    return dict(rows.select_for_update(no_key=True).values_list("pk", "balance"))
