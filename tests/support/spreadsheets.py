"""A member list as each spreadsheet program would save it, and what a workbook holds."""

import csv
import io
import zipfile

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def as_text(rows, separator=";", encoding="cp1252", line_end="\r\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows, **earlier_sheets):
    (workbook := openpyxl.Workbook()).remove(workbook.active)
    for name, its_rows in (earlier_sheets | {"Soci": rows}).items():
        sheet = workbook.create_sheet(name)
        for row in its_rows:
            sheet.append(row)
    return _saved(workbook)


def as_xls(rows):
    sheet = (workbook := xlwt.Workbook()).add_sheet("Soci")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    return _saved(workbook)


def as_ods(rows, times=1):
    """Each row and each cell is said to be repeated so many times, which takes no room."""
    (document := OpenDocumentSpreadsheet()).spreadsheet.addElement(table := Table(name="Soci"))
    for row in rows:
        table.addElement(line := TableRow(numberrowsrepeated=times))
        for text in row or [""]:
            line.addElement(cell := TableCell(valuetype="string", numbercolumnsrepeated=times))
            cell.addElement(P(text=str(text)))
    return _saved(document)


def with_one_far_cell():
    (workbook := openpyxl.Workbook()).active["A1"] = "Nome"
    workbook.active["XFD1048576"] = "Anna"
    return _saved(workbook)


def padded_xlsx(rows, megabytes):
    file = io.BytesIO(as_xlsx(rows))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * megabytes * 1024 * 1024)
    return file.getvalue()


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def values(sheet):
    return [list(row) for row in sheet.values]


def _saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()
