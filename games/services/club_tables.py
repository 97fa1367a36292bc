"""What becomes of a club's casual tables when it changes. A match in play is always finished."""

from contextlib import suppress

from django.db.models import QuerySet

from games.models import Seat
from games.storage.table_facts import ListingChanged
from games.table.state import Status
from portal.clubs.facts import ClubClosed, MemberLeft
from portal.clubs.telling import club_group
from portal.realtime.facts import after_commit, before_commit
from portal.realtime.publish import publish
from portal.refusals import Refusal

from . import seating


@after_commit(ListingChanged)
def refresh_the_clubs_page(fact: ListingChanged) -> None:
    if (club_id := fact.table.setup.club_id) and not fact.table.setup.arranged:
        publish(club_group(club_id))


@before_commit(MemberLeft)
def free_their_seats(fact: MemberLeft) -> None:
    _free(Seat.objects.filter(table__club=fact.club_id, user=fact.user))


@before_commit(ClubClosed)
def free_every_seat(fact: ClubClosed) -> None:
    _free(Seat.objects.filter(table__club=fact.club_id, user__is_bot=False))


def _free(seats: QuerySet[Seat]) -> None:
    waiting = seats.filter(table__status=Status.WAITING, table__is_arranged=False)
    for seat in waiting.select_related("table", "user").order_by("table", "pk"):
        # The match may have begun meanwhile.
        with suppress(Refusal):
            seating.leave(code=seat.table.code, user=seat.user)
