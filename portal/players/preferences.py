"""A player's switches, which follow them to their next device."""

from collections.abc import Mapping

from django.db import transaction

from portal.accounts.models import User

SWITCHES = ("sound", "largeCards", "fourColours", "muteChat")


@transaction.atomic
def save(user: User, switches: Mapping[str, str]) -> None:
    """Only those given, and under the lock, so that two devices keep each other's changes."""
    chosen = {name: switches[name] == "true" for name in SWITCHES if name in switches}
    account = User.objects.filter(pk=user.pk)
    account.update(preferences=account.select_for_update(no_key=True).get().preferences | chosen)
