"""What is left of a deleted account: a number in place of its name."""

from django.db.models import Q

# With a space, which no name chosen at sign-up can have.
_PREFIX = "Ex "

ERASED = Q(is_active=False, username__startswith=_PREFIX)


def name_for(user_id: int) -> str:
    return f"{_PREFIX}{user_id}"
