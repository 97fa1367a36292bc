"""A director manages only their own events."""

from typing import Any

from django.db.models import QuerySet

from portal.accounts.models import Visitor


def directs_everything(staff: Visitor) -> bool:
    return staff.has_perm("tournaments.direct_any_tournament")


def own_only(rows: QuerySet[Any], staff: Visitor, director_field: str) -> QuerySet[Any]:
    return rows if directs_everything(staff) else rows.filter(**{director_field: staff})
