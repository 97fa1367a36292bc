"""What a round is called."""

from django.utils.functional import lazy
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from tournaments.models import Tournament


def round_name(tournament: Tournament, number: int, *, field: int, tables: int) -> StrOrPromise:
    """Worded when it is shown, since one reading of an event serves both languages."""
    return _lazily(tournament, number, field, tables)


def _worded(tournament: Tournament, number: int, field: int, tables: int) -> str:
    last = tournament.round_count(field)
    if tournament.is_knockout_round(number, field):
        # Absences can bring the final forward.
        names = {0: gettext("Final"), 1: gettext("Semi-finals"), 2: gettext("Quarter-finals")}
        if name := names.get(0 if tables == 1 else last - number):
            return name
    elif tournament.has_groups:
        count = tournament.group_shape(field).group_rounds
        return gettext("Groups, round %(number)s of %(count)s") % {"number": number, "count": count}
    return gettext("Round %(number)s of %(count)s") % {"number": number, "count": last}


_lazily = lazy(_worded, str)
