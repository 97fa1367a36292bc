"""Play now: bringing those who want the same game to the same table."""

from contextlib import suppress

from django.db import transaction

from games.models import Queue, Table, TableTerms
from games.table.state import Status
from portal.accounts.models import User
from portal.refusals import Refusal

from . import seating


@transaction.atomic
def play_now(*, user: User, terms: TableTerms) -> Table:
    """Sit with those who are waiting for the same game, or be the first to wait for it."""
    queue, _ = Queue.objects.select_for_update().get_or_create(game=terms.queue_key)
    filling = queue.tables.filter(status=Status.WAITING).order_by("pk")
    if seated := filling.filter(seats__user=user).first():
        return seated
    for table in filling.exclude(seats__user__in=user.blocks.values("blocked")):
        with suppress(Refusal):
            seating.join(table=table, user=user)
            return table
    return seating.open_table(host=user, terms=terms, queue=queue)
