from django.dispatch import receiver

from games.storage import store
from games.table.state import Status, TableState
from portal.accounts.models import User
from portal.realtime.publish import enqueue, publish
from portal.wallet.selectors import Stake, stakes_wanted

from . import notices, tasks
from .announcements import tournament_group
from .entries import prospects
from .models import Pairing


@receiver(store.table_changed)
def follow_the_tables(
    table_id: int, before: TableState, after: TableState, **kwargs: object
) -> None:
    is_over = after.status is Status.FINISHED
    if not after.setup.arranged or not (is_over or _count_out(after) != _count_out(before)):
        return
    for pairing in Pairing.objects.filter(table_id=table_id):
        publish(tournament_group(pairing.tournament_id))
        if is_over:
            enqueue(tasks.advance, pairing.tournament_id)
            if before.status is not Status.FINISHED:
                _tell_the_absent(pairing, after)


@receiver(stakes_wanted)
def list_the_stakes(user: User, **kwargs: object) -> list[Stake]:
    return prospects.stakes_of(user)


def _count_out(state: TableState) -> int:
    if state.match:
        return len(state.players) - len(state.still_in)
    return sum(player.left_by is not None for player in state.players)


def _tell_the_absent(pairing: Pairing, table: TableState) -> None:
    if missing := [player.person.id for player in table.players if not player.came]:
        tournament = pairing.tournament
        expected = tournament.entries.filter(user__in=missing, left_by="")
        notices.absent(tournament, expected.values_list("user", flat=True))
