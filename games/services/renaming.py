"""Getting an account's new name to the tables that still show its old one."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Presence, Table
from games.storage import store
from games.table.state import UNFINISHED, Event, Kind
from portal.accounts.models import User

from .play import person

_LATELY = timedelta(hours=1)


def show_new_name(user: User) -> None:
    """An entry in the log reaches every process and page as a move does, if a message is lost too.

    Nobody is at the other tables, and they take their names from the accounts when next read.
    """
    in_use = (
        Q(status__in=UNFINISHED)
        | Q(finished_at__gt=timezone.now() - _LATELY)
        | Q(pk__in=Presence.objects.values("table"))
    )
    for code in Table.objects.filter(in_use, seats__user=user).values_list("code", flat=True):
        store.append(code, lambda state, now: Event(Kind.RENAME, now, person(user)))
