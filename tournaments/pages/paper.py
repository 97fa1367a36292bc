"""An event's standings and tables in full, to print or to keep as a workbook."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from portal.accounts.models import Visitor
from portal.clubs import access
from portal.sharing.workbooks import Cell, Sheet, workbook_file
from tournaments.models import Tournament

from .groups import Groups
from .page import Page


def listed_names(tournament: Tournament, visitor: Visitor) -> dict[int, str]:
    """Only members learn what a club's list calls its people."""
    if tournament.club_id and access.membership_of(visitor, tournament.club_id):
        return access.listed_names(tournament.club_id)
    return {}


def workbook(page: Page, names: dict[int, str]) -> HttpResponse:
    event = page.tournament
    sheets = [_standings(page, names), _tables(page, names)]
    sheets += [_groups(page.groups, names)] if page.groups else []
    return workbook_file(event.name, _day(page), sheets)


def _standings(page: Page, names: dict[int, str]) -> Sheet:
    measures = [gettext("Points"), gettext("Absences")]
    measures += [gettext("Opponents’ points"), gettext("Paid per deal")]
    headings = [
        gettext("Place"),
        *_who_headings(names),
        *([gettext("Round")] if page.tournament.has_a_bracket else measures),
        *(gettext("Prize"), gettext("Note"), gettext("Date")),
    ]
    rows = [
        [
            row["place"],
            *_who(row["entry"].user, names),
            *_measures(page, row),
            *(row["entry"].prize, row["entry"].get_left_by_display() or None, _day(page)),
        ]
        for row in page.standings
    ]
    return Sheet(gettext("Standings"), headings, rows)


def _measures(page: Page, row: dict[str, Any]) -> list[Cell]:
    if page.tournament.has_a_bracket:
        return [row["standing"].last_round]
    values = row["points"], row["standing"].no_shows, row["opponents_points"], row["paid_per_deal"]
    return [None if value is None else round(value, 2) for value in values]


def _groups(groups: Groups, names: dict[int, str]) -> Sheet:
    headings = [pgettext("of a tournament", "Group"), gettext("Place"), *_who_headings(names)]
    headings += [gettext("Played"), gettext("Points"), gettext("Paid per deal")]
    rows = (
        [
            *(group["name"], row["place"], *_who(row["entry"].user, names)),
            *(
                row["matches"],
                row["points"],
                row["paid_per_deal"] and round(row["paid_per_deal"], 2),
            ),
        ]
        for group in groups.all
        for row in group["rows"]
    )
    return Sheet(pgettext("of a tournament", "Groups"), headings, rows)


def _tables(page: Page, names: dict[int, str]) -> Sheet:
    headings = [gettext("Round"), gettext("Table"), *_who_headings(names)]
    headings += [gettext("Place"), gettext("Points"), gettext("Note"), gettext("Date")]
    return Sheet(gettext("Pairings"), headings, _seats(page, names))


def _seats(page: Page, names: dict[int, str]) -> Iterator[list[Cell]]:
    for number in page.round_numbers:
        for table in page.round(number)["tables"]:
            for seat in table["seats"]:
                points = seat["points"] and round(seat["points"], 2)
                where: list[Cell] = [number, table["position"] if table["code"] else None]
                result = [seat["place"], points, _note(table, seat)]
                yield [*where, *_who(seat["user"], names), *result, _day(page)]


def _note(table: dict[str, Any], seat: dict[str, Any]) -> str | None:
    if table["is_called_off"]:
        return gettext("no result")
    if not table["code"]:
        return str(table["why_no_match"])
    return gettext("absent") if seat["is_no_show"] else None


def _who_headings(names: dict[int, str]) -> list[str]:
    return [gettext("Player"), gettext("Name")] if names else [gettext("Player")]


def _who(user: Any, names: dict[int, str]) -> list[Cell]:
    return [user.username, names.get(user.pk)] if names else [user.username]


def _day(page: Page) -> date | None:
    when = page.tournament.starts_at or page.progress.last_result_at
    return when and timezone.localdate(when)
