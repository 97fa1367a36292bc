"""What a table's link says of itself in a chat. Whoever has the link could read it all there."""

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext

from games.table.state import Status

from .models import Table


def headline(table: Table) -> str:
    if table.status == Status.WAITING and not table.is_arranged:
        seats = table.seats.filter(user__is_bot=False).select_related("user")
        if (host := seats.first()) and host.user.has_a_name:
            invitation = gettext("%(name)s invites you to play Scala 40")
            return invitation % {"name": host.user.shown_name}
        return gettext("An invitation to play Scala 40")
    if table.status == Status.FINISHED:
        winners = [seat.user for seat in table.seats.filter(place=1).select_related("user")]
        if len(winners) == 1:
            return gettext("%(name)s has won at Scala 40") % {"name": winners[0].shown_name}
        if table.pairs and len(winners) == 2:
            names = {"name": winners[0].shown_name, "partner": winners[1].shown_name}
            return gettext("%(name)s and %(partner)s have won at Scala 40") % names
    return gettext("A match of Scala 40")


def message(table: Table, headline: str) -> str:
    """What goes with the link, since not every chat shows a preview."""
    return f"{headline}, {_when(table)}" if table.meets_at else headline


def _when(table: Table) -> str:
    return date_format(localtime(table.meets_at), "l j F, H:i T")


def description(table: Table) -> str:
    parts = [gettext("%(seats)s players") % {"seats": table.size}, table.match_in_words]
    if table.status == Status.WAITING and table.meets_at:
        parts.insert(0, _when(table))
    if table.status == Status.WAITING and not (table.is_arranged or table.club_id):
        parts.append(gettext("Free, and no account is needed."))
    return " · ".join(parts)
