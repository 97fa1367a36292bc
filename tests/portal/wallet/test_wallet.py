import pytest
from django.db import IntegrityError
from django.db.models import Sum

from portal.wallet import services
from portal.wallet.models import Account, Transfer
from portal.wallet.selectors import balance
from tests.support.staging import player

pytestmark = pytest.mark.django_db


def spend(user, amount, key="k"):
    source, target = services.account_of(user), services.pool("pool")
    reason = Transfer.Reason.BUY_IN
    services.transfer(key=key, reason=reason, source=source, target=target, amount=amount)


def test_a_new_account_gets_a_thousand_chips_once_and_the_books_balance():
    anna = player("anna")
    anna.save()
    assert balance(anna) == 1000
    assert Account.objects.aggregate(total=Sum("balance")) == {"total": 0}


def test_a_key_moves_chips_once():
    anna = player("anna")
    for _ in range(2):
        spend(anna, 600)
    assert balance(anna) == 400


def test_nobody_spends_more_than_they_have():
    anna = player("anna")
    with pytest.raises(services.NotEnoughChips):
        spend(anna, 1001)
    assert balance(anna) == 1000


def test_the_database_itself_refuses_an_overdraft():
    with pytest.raises(IntegrityError):
        Account.objects.filter(owner=player("anna")).update(balance=-1)
