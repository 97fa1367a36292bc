"""The live parts of an event's page. All but one's own lines are rendered once for everyone."""

from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from portal.accounts.models import Visitor

from .page import Page

ROWS_ON_A_SHEET = 50


def own(page: Page, visitor: Visitor) -> SafeString:
    template, context = "tournaments/_own_parts.html", page.part_of(visitor)
    if context["entry"] or context["dismissal"]:
        return render_to_string(template, context)
    return page.render_once(template, context, visitor.is_authenticated)


def public(page: Page, visitor: Visitor, sheet_number: str | None) -> dict[str, SafeString]:
    context = {"page": page, "tournament": page.tournament}
    return {
        "overview": page.render_once("tournaments/_overview.html", context),
        "field": _field(page, visitor, sheet_number),
        "rounds": page.render_once("tournaments/_rounds.html", context),
    }


def _field(page: Page, visitor: Visitor, sheet_number: str | None) -> SafeString:
    """One sheet of the standings, or of the entrants. One's own row is on every sheet."""
    sheet = Paginator(page.standings or page.entries, ROWS_ON_A_SHEET).get_page(sheet_number)
    context = {"page": page, "tournament": page.tournament, "sheet": sheet, "anchor": "#field"}
    if not page.standings:
        return page.render_once("tournaments/_entrants.html", context, sheet.number)
    context["rows"] = page.render_once(
        "tournaments/_standings_rows.html", {**context, "rows": sheet}, sheet.number
    )
    context["sheets"] = page.render_once("tournaments/_sheets.html", context, sheet.number)
    mine = page.row_of(visitor)
    if mine is None or sheet.start_index() <= mine["line"] <= sheet.end_index():
        return page.render_once("tournaments/_standings.html", context, sheet.number)
    side = "above" if mine["line"] < sheet.start_index() else "below"
    return render_to_string("tournaments/_standings.html", {**context, side: [mine]})
