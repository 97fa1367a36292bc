"""A director manages only their own events, and an organiser only their club's."""

from typing import Any

from django.db.models import QuerySet

from portal.accounts.models import Visitor
from portal.clubs import access
from tournaments.models import Tournament

MAY_DIRECT = "tournaments.change_tournament"


def directs_everything(staff: Visitor) -> bool:
    return staff.has_perm("tournaments.direct_any_tournament")


def may_direct(staff: Visitor, event: Tournament) -> bool:
    is_theirs = event.director_id == staff.pk or directs_everything(staff)
    return (is_theirs and staff.has_perm(MAY_DIRECT)) or access.organises(staff, event.club_id)


def own_only(rows: QuerySet[Any], staff: Visitor, director_field: str) -> QuerySet[Any]:
    return rows if directs_everything(staff) else rows.filter(**{director_field: staff})
