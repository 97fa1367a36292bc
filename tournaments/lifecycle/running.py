"""Taking a tournament from its start to its payout.

`advance` works out the next step from what is stored, under the tournament's row lock and in one
transaction. It is therefore safe to run twice, late, or after a worker died halfway.
"""

from django.db import transaction
from django.db.models import Count, Exists, F, Min, OuterRef, Q
from django.utils import timezone

from games.table.state import UNFINISHED
from tournaments.locking import locked
from tournaments.models import Pairing, Tournament

from . import rounds, starting


@transaction.atomic
def advance(tournament_id: int) -> None:
    tournament = locked(tournament_id)
    if tournament.status == Tournament.Status.OPEN:
        starting.start_if_due(tournament)
    elif tournament.status == Tournament.Status.RUNNING:
        rounds.go_on_if_due(tournament)


def maybe_due() -> list[int]:
    """Tournaments that may have a step to take."""
    now = timezone.now()
    sit_and_go = (
        Q(field__gte=F("max_players"))
        | Q(first_entry__lte=now - starting.LONGEST_WAIT)
        | Q(first_entry__lte=now - starting.BOTS_JOIN_AFTER, is_practice=True)
    )
    opening = (
        Tournament.objects.filter(status=Tournament.Status.OPEN)
        .annotate(field=Count("entries"), first_entry=Min("entries__created_at"))
        .filter(Q(starts_at__lte=now) | Q(sit_and_go, starts_at=None))
    )
    in_play = Pairing.objects.filter(tournament=OuterRef("pk"), table__status__in=UNFINISHED)
    between_rounds = Tournament.objects.filter(
        ~Exists(in_play), status=Tournament.Status.RUNNING, is_paused=False
    ).exclude(next_round_at__gt=now)
    return [*opening.values_list("pk", flat=True), *between_rounds.values_list("pk", flat=True)]
