from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from games.table.state import Status
from portal.accounts.models import Visitor

from .formats import knockout, prizes
from .models import Entry, Pairing, Tournament
from .results import rounds_of
from .running import next_round_at

_LISTED = 30
_RECENT = 10


def maybe_due() -> list[int]:
    """Tournaments that may have a step to take. `running.advance` decides."""
    full = Q(starts_at=None, field__gte=F("max_players"))
    starting = (
        Tournament.objects.filter(status=Tournament.Status.OPEN)
        .annotate(field=Count("entries"))
        .filter(full | Q(starts_at__lte=timezone.now()))
    )
    in_play = Pairing.objects.filter(
        tournament=OuterRef("pk"), table__status__in=[Status.WAITING, Status.PLAYING]
    )
    between_rounds = Tournament.objects.filter(~Exists(in_play), status=Tournament.Status.RUNNING)
    return [*starting.values_list("pk", flat=True), *between_rounds.values_list("pk", flat=True)]


def schedule(visitor: Visitor) -> dict[str, Any]:
    events = Tournament.objects.annotate(
        field=Count("entries"),
        is_mine=Exists(Entry.objects.filter(tournament=OuterRef("pk"), user_id=visitor.pk or 0)),
    )
    soonest = (F("starts_at").asc(nulls_first=True), "max_players", "pk")
    return {
        "open_events": events.filter(status=Tournament.Status.OPEN).order_by(*soonest)[:_LISTED],
        "running_events": events.filter(status=Tournament.Status.RUNNING).order_by("-pk")[:_LISTED],
        "recent_events": events.filter(status=Tournament.Status.FINISHED).order_by("-ended_at")[
            :_RECENT
        ],
    }


def details(tournament: Tournament, visitor: Visitor) -> dict[str, Any]:
    entries = {entry.pk: entry for entry in tournament.entries.select_related("user")}
    mine = next((entry for entry in entries.values() if entry.user_id == visitor.pk), None)
    is_open = tournament.status == Tournament.Status.OPEN
    rounds = [] if is_open else rounds_of(tournament)
    standings = knockout.standings([played.result for played in rounds])
    field = _field_for_prizes(tournament, len(entries))
    meetings = rounds[-1].pairings if rounds else []
    my_meeting = next((meeting for meeting in meetings if mine and mine in meeting.places), None)
    return {
        "tournament": tournament,
        "entries": entries.values(),
        "my_entry": mine,
        "i_am_out": any(mine and row.entrant == mine.pk and row.place for row in standings),
        "my_meeting": my_meeting,
        "prize_field": field,
        "prizes": prizes.prize_table(tournament.buy_in * field, field) if tournament.buy_in else [],
        "rounds": rounds,
        "standings": [(entries[row.entrant], row) for row in standings],
        "next_round_at": next_round_at(tournament, rounds[-1]) if len(meetings) > 1 else None,
    }


def _field_for_prizes(tournament: Tournament, entered: int) -> int:
    if tournament.starts_at is None:
        return tournament.max_players
    return max(entered, tournament.min_players)
