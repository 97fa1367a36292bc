from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from .models import Account, Transfer


def faults() -> Iterator[str]:
    """Each balance must be what its transfers add up to; all of them then sum to zero."""
    moved: Counter[int] = Counter()
    for side, sign in (("target", 1), ("source", -1)):
        for account_id, chips in Transfer.objects.values_list(side).annotate(Sum("amount")):
            moved[account_id] += sign * chips
    for pk, key, balance in Account.objects.values_list("pk", "key", "balance"):
        if balance != moved[pk]:
            yield f"account {key}: its balance is {balance} but its transfers make {moved[pk]}"
