"""Spreadsheets to download, in which a number is a number, a date a date, and text only text."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import xlsxwriter
from django.http import HttpResponse
from django.utils.text import slugify

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_A4 = 9
# Excel's number for the short date of whoever opens the file.
_READERS_OWN_DATE = 14
_DATE_WIDTH, _WIDEST = 11, 50


class Struck(NamedTuple):
    """A number that is shown but does not count."""

    number: float


Cell = str | float | date | Struck | None


class Sheet(NamedTuple):
    name: str
    headings: Sequence[Cell]
    rows: Iterable[Sequence[Cell]]
    is_wide: bool = False


def workbook_file(title: str, day: date | None, sheets: Iterable[Sheet]) -> HttpResponse:
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as workbook:
        for sheet in sheets:
            _add(workbook, title, sheet)
    file_name = slugify(f"scala40 {title} {day or ''}")
    headers = {"Content-Disposition": f'attachment; filename="{file_name}.xlsx"'}
    return HttpResponse(out.getvalue(), _TYPE, headers=headers | {"X-Robots-Tag": "noindex"})


def _add(workbook: xlsxwriter.Workbook, title: str, sheet: Sheet) -> None:
    page = workbook.add_worksheet(sheet.name)
    rows = [sheet.headings, *sheet.rows]
    bold, struck = {"bold": True, "bottom": 1}, {"font_strikeout": True, "font_color": "#777777"}
    dated = {"num_format": _READERS_OWN_DATE}
    heading, dated_heading, day, dropped = map(
        workbook.add_format, (bold, bold | dated, dated, struck)
    )
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                page.write_string(number, column, _never_markup(cell), None if number else heading)
            elif isinstance(cell, date):
                page.write_datetime(number, column, cell, day if number else dated_heading)
            elif isinstance(cell, Struck):
                page.write_number(number, column, cell.number, dropped)
            elif cell is not None:
                page.write_number(number, column, cell)
    for column, cells in enumerate(zip(*rows, strict=True)):
        page.set_column(column, column, min(_WIDEST, 2 + max(map(_width, cells))))
    page.freeze_panes(1, 0)
    page.set_paper(_A4)
    page.fit_to_pages(1, 0)
    page.repeat_rows(0)
    # In a page's header, “&” begins a code.
    page.set_header("&C " + title.replace("&", "&&"))
    if sheet.is_wide:
        page.set_landscape()


def _never_markup(text: str) -> str:
    """The library would copy a text of this shape into the file as XML."""
    return re.sub(r"\A(?=<r>)", " ", text)


def _width(cell: Cell) -> int:
    if isinstance(cell, str):
        return len(cell)
    return _DATE_WIDTH if isinstance(cell, date) else 5
