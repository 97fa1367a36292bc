"""What a round is called."""

from django.utils.translation import gettext

from tournaments.formats import knockout, round_robin
from tournaments.models import Tournament


def round_name(tournament: Tournament, number: int, *, field: int, tables: int) -> str:
    if tournament.format == Tournament.Format.KNOCKOUT:
        # Absences can bring the final forward.
        last = knockout.round_count(field, tournament.table_size, tournament.advancing)
        names = {0: gettext("Final"), 1: gettext("Semi-finals"), 2: gettext("Quarter-finals")}
        if name := names.get(0 if tables == 1 else last - number):
            return name
    elif tournament.format == Tournament.Format.ROUND_ROBIN:
        last = round_robin.round_count(field)
    else:
        last = tournament.swiss_rounds
    return gettext("Round %(number)s of %(count)s") % {"number": number, "count": last}
