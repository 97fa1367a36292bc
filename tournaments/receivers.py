from django.dispatch import receiver

from games import store
from games.table.state import Status, TableState
from portal.publish import enqueue, publish

from . import tasks
from .announcements import tournament_group
from .models import Pairing


@receiver(store.table_changed)
def follow_the_tables(
    table_id: int, before: TableState, after: TableState, **kwargs: object
) -> None:
    if not (after.setup.arranged and after.match and store.changes_the_listing(before, after)):
        return
    for pairing in Pairing.objects.filter(table_id=table_id):
        publish(tournament_group(pairing.tournament_id))
        if after.status is Status.FINISHED:
            enqueue(tasks.advance, pairing.tournament_id)
