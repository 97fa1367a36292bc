"""What pages say of a round, and how they lead through its tables and its standings."""

from typing import Any

from django import template
from django.core.paginator import Page

from games.models import Table
from tournaments.models import Announcement, Pairing
from tournaments.pages.round_names import round_name

register = template.Library()


@register.simple_tag
def round_of(table: Table) -> str:
    pairing = Pairing.objects.select_related("tournament").get(table=table)
    event, number = pairing.tournament, pairing.round
    tables = event.pairings.filter(round=number).count()
    return round_name(event, number, field=event.entries.count(), tables=tables)


@register.simple_tag
def announcement_at(table: Table) -> Announcement | None:
    """The latest since a match still in play was seated, for whoever comes to it late."""
    if table.finished_at:
        return None
    since = Announcement.objects.filter(created_at__gte=table.created_at)
    return since.filter(tournament__pairings__table=table).first()


@register.filter
def nearby_numbers(sheet: Page[Any]) -> list[str | int]:
    return list(sheet.paginator.get_elided_page_range(sheet.number, on_each_side=1, on_ends=1))
