"""A player's figures beside the portal's, laid out as their profile shows them."""

from typing import Any, NamedTuple

from django.template.defaultfilters import capfirst, date
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from games.models import BotLevel
from portal.accounts.models import User

from . import totals
from .counting import MIXED, PEOPLE
from .figures import FIGURES, MATCHES_WON, Figure, Value
from .models import IN_PAIRS
from .totals import Totals

_MONTHS = 12
_FEW_DEALS = 30


class Line(NamedTuple):
    name: StrOrPromise
    own: Value | None
    average: Value | None


def profile(player: User, matches_played: int) -> dict[str, Any]:
    own = totals.of_player(player)
    uncounted = max(0, matches_played - own.overall["matches"])
    if not own.overall:
        return {"uncounted": uncounted}
    everyone = totals.of_everyone()
    return {
        "uncounted": uncounted,
        "has_few_deals": own.overall["deals"] < _FEW_DEALS,
        "overall": [Line(f.name, f.of(own.overall), f.of(everyone.overall)) for f in FIGURES],
        "by_size": _by_size(own, everyone),
        "by_opponents": _by_opponents(own, everyone),
        "by_month": [_by_month(figure, own, everyone) for figure in FIGURES],
    }


def _by_size(own: Totals, everyone: Totals) -> list[Line]:
    return [
        Line(
            _name_of(size),
            MATCHES_WON.of(own.by_size[size]),
            MATCHES_WON.of(everyone.by_size[size]),
        )
        for size in sorted(own.by_size)
    ]


def _name_of(size: int) -> str:
    if size == IN_PAIRS:
        return gettext("In pairs")
    return gettext("Table of %(seats)d") % {"seats": size}


def _by_opponents(own: Totals, everyone: Totals) -> list[Line]:
    computer = gettext("Computer: %(level)s")
    names = {
        PEOPLE: gettext("People"),
        MIXED: gettext("People and the computer"),
        **{level: computer % {"level": str(name).lower()} for level, name in BotLevel.choices},
    }
    return [
        Line(
            name, MATCHES_WON.of(own.by_opponents[key]), MATCHES_WON.of(everyone.by_opponents[key])
        )
        for key, name in names.items()
        if key in own.by_opponents
    ]


def _by_month(figure: Figure, own: Totals, everyone: Totals) -> dict[str, Any]:
    lines = [
        Line(
            capfirst(date(month, "F Y")),
            figure.of(own.by_month[month]),
            figure.of(everyone.by_month[month]),
        )
        for month in sorted(own.by_month, reverse=True)[:_MONTHS]
    ]
    numbers = [value.number for line in lines for value in (line.own, line.average) if value]
    # The bars start from nothing, and the longest fills its room.
    return {"name": figure.name, "lines": lines, "longest": max(numbers, default=0) or 1}
