"""allauth keeps a player's addresses in rows of its own, beside `User.email`."""

from allauth.account.models import EmailAddress
from django.db import transaction

from .models import User


@transaction.atomic
def replace(user: User, address: str) -> None:
    """Makes it their only one. The others no longer sign in, and links mailed to them are void."""
    EmailAddress.objects.filter(user=user).exclude(email=address).delete()
    EmailAddress.objects.update_or_create(user=user, email=address, defaults={"primary": True})
    user.email = address
    user.save(update_fields=["email"])
