"""Lets a table's pages name its round, while the games app knows nothing of tournaments."""

from django import template

from games.models import Table
from tournaments.models import Pairing
from tournaments.round_names import round_name

register = template.Library()


@register.simple_tag
def round_of(table: Table) -> str:
    pairing = Pairing.objects.select_related("tournament").get(table=table)
    event, number = pairing.tournament, pairing.round
    tables = event.pairings.filter(round=number).count()
    return round_name(event, number, field=event.entries.count(), tables=tables)
