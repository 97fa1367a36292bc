"""The accounts that computer players sit down with."""

from django.contrib.auth.hashers import make_password

from portal.accounts.models import User

# People's names cannot hold a space, so nobody can sign up as one of these.
_NAMES = ("Bot Asso", "Bot Re", "Bot Donna", "Bot Fante", "Bot Jolly", "Bot Sette", "Bot Dieci")
MOST_BOTS = len(_NAMES)


def computer_players(count: int) -> list[User]:
    defaults = {"password": make_password(None)}
    return [
        User.objects.get_or_create(username=name, is_bot=True, defaults=defaults)[0]
        for name in _NAMES[:count]
    ]
