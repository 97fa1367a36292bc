"""A director manages only their own events."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest


def directs_everything(request: HttpRequest) -> bool:
    return request.user.has_perm("tournaments.direct_any_tournament")


def own_only(rows: QuerySet[Any], request: HttpRequest, director_field: str) -> QuerySet[Any]:
    return rows if directs_everything(request) else rows.filter(**{director_field: request.user})
