from portal.accounts.models import User

from .models import Account


def balance(user: User) -> int:
    return Account.objects.filter(owner=user).values_list("balance", flat=True).first() or 0
