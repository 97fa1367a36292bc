"""The accounts that computer players sit down with."""

from django.contrib.auth.hashers import make_password

from portal.accounts.models import User
from portal.accounts.names import BOT_NAMES

MOST_BOTS = len(BOT_NAMES)


def computer_players(count: int) -> list[User]:
    defaults = {"password": make_password(None)}
    return [
        User.objects.get_or_create(username=name, is_bot=True, defaults=defaults)[0]
        for name in BOT_NAMES[:count]
    ]
