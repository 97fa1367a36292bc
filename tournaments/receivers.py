from django.dispatch import receiver

from games import store
from games.table.state import Status, TableState
from portal.publish import enqueue, publish

from . import tasks
from .announcements import tournament_group
from .models import Pairing


@receiver(store.table_changed)
def follow_the_tables(table_id: int, after: TableState, **kwargs: object) -> None:
    if after.setup.arranged and after.status is Status.FINISHED:
        for pairing in Pairing.objects.filter(table_id=table_id):
            publish(tournament_group(pairing.tournament_id))
            enqueue(tasks.advance, pairing.tournament_id)
