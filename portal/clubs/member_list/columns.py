"""Which row is the header, and which columns hold the names and the addresses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from .sheets import Row, Sheet

_ROWS_ABOVE_A_HEADER = 30
_ROWS_SAMPLED = 200
_MOST_BLOCKS = 6


class Heading(IntEnum):
    ADDRESS = 1
    # Such as “Socio”, which may as well be a title, or head a column of yes and no.
    PERSON = 2
    # “Nome” and “Name” are the whole of it unless there is a surname's column too.
    NAME = 3
    SURNAME = 4
    WHOLE_NAME = 5


_ADDRESS_WORDS = {"email", "mail", "emails", "elettronica"}
_WHOLE_NAME_WORDS = {"nominativo", "nominativi", "fullname", "nomecognome", "cognomenome"}
_SURNAME_WORDS = {"cognome", "cognomi", "surname", "surnames", "lastname", "familyname"}
_NAME_WORDS = {
    *("nome", "nomi", "name", "names"),
    *("firstname", "forename", "givenname", "christianname"),
}
_PERSON_WORDS = {
    *("socio", "socia", "soci", "giocatore", "giocatrice", "giocatori", "iscritto", "iscritti"),
    *("partecipante", "partecipanti", "tesserato", "tesserati", "membro", "membri", "persona"),
    *("atleta", "atleti", "associato", "associati"),
    *("member", "members", "player", "players", "participant", "participants", "person"),
}
_FILLERS = {"e", "ed", "di", "del", "dei", "della", "a", "o", "and", "of", "the", "s", "battesimo"}
_TWO_WORDS = re.compile(r"\b(full|last|family|first|given|christian) (name)s?\b")


class Columns(NamedTuple):
    header: Row | None
    # The whole name, or its two parts with the given name first.
    name: tuple[int, ...]
    address: int | None
    # The rows that may hold people.
    rows: list[Row]

    @property
    def certainty(self) -> tuple[bool, int]:
        return self.header is not None, len({*self.name, self.address} - {None})


def find(sheet: Sheet) -> Columns | None:
    top = sheet.rows[:_ROWS_ABOVE_A_HEADER]
    header = max(top, key=_worth_as_a_header, default=None)
    if header is None or not (name := _name_columns(_headings(header))):
        return _without_a_header(sheet.rows)
    # A list that was laid out for printing has its header on every page.
    rows = [r for r in sheet.rows if r.number > header.number and r.cells != header.cells]
    headed = [n for n, heading in _headings(header).items() if heading is Heading.ADDRESS]
    rows = _one_block_beneath_another(rows, header, min(name))
    return Columns(header, name, _address_column(rows, headed), rows)


def _one_block_beneath_another(rows: list[Row], header: Row, name: int) -> list[Row]:
    """To fit one sheet of paper, a list may go on to the right, under the same headings."""
    titles = [text.strip().casefold() for text in header.cells]
    shifts = [column - name for column, title in enumerate(titles) if title == titles[name]]
    return [Row(row.number, row.cells[by:]) for by in shifts[:_MOST_BLOCKS] for row in rows]


def cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _heading(text: str) -> Heading | None:
    if "@" in text:
        return None
    plain = " ".join(re.findall("[a-z]+", _without_accents(text).casefold()))
    words = set(_TWO_WORDS.sub(r"\1\2", plain.replace("nome completo", "full name")).split())
    if words & _ADDRESS_WORDS:
        return Heading.ADDRESS
    # Any other word makes it something else: “Nome utente”, “Elenco soci”, “N. socio”.
    known = _WHOLE_NAME_WORDS | _SURNAME_WORDS | _NAME_WORDS | _PERSON_WORDS | _FILLERS
    if not words <= known:
        # But there is no other kind of surname: “Cognome/Ragione sociale”.
        return Heading.SURNAME if _SURNAME_WORDS & set(plain.split()[:1]) else None
    if words & _WHOLE_NAME_WORDS or (words & _SURNAME_WORDS and words & _NAME_WORDS):
        return Heading.WHOLE_NAME
    if words & _SURNAME_WORDS:
        return Heading.SURNAME
    if words & _NAME_WORDS:
        return Heading.NAME
    # “Socio 1” is somebody.
    return Heading.PERSON if words & _PERSON_WORDS and not re.search(r"\d", text) else None


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _headings(row: Row) -> dict[int, Heading]:
    return {n: heading for n, text in enumerate(row.cells) if (heading := _heading(text))}


def _worth_as_a_header(row: Row) -> tuple[bool, int, int, int]:
    found = set(_headings(row).values())
    is_somebody = any("@" in text for text in row.cells)
    heads_names = bool(found - {Heading.ADDRESS}) and not is_somebody
    return heads_names, len(found), max(found, default=0), _width(row)


def _name_columns(headings: dict[int, Heading]) -> tuple[int, ...]:
    first = {heading: column for column, heading in reversed(headings.items())}
    if Heading.NAME in first and Heading.SURNAME in first:
        return first[Heading.NAME], first[Heading.SURNAME]
    best = max(first.keys() - {Heading.ADDRESS}, default=None)
    return (first[best],) if best else ()


def _address_column(rows: Sequence[Row], headed: Sequence[int] = ()) -> int | None:
    """What is in it decides, since “Indirizzo” and “Address” may be a street's."""
    filled = Counter(n for row in rows for n, text in enumerate(row.cells) if "@" in text)
    # Of several that are headed, a later one is a relative's or a spare.
    candidates = [n for n in headed if filled[n]] or [n for n, _ in filled.most_common()] or headed
    return candidates[0] if candidates else None


def _without_a_header(rows: list[Row]) -> Columns | None:
    """The first column of words is a name: half of one, if most are single and another follows."""
    address = _address_column(rows)
    usual_width = Counter(map(_width, rows)).most_common(1)[0][0] if rows else 0
    # A title is one cell above wider rows, and an unknown header has no address beneath “Posta”.
    start = next((n for n, row in enumerate(rows) if _width(row) >= min(2, usual_width)), 0)
    people = rows[start:]
    wordy = list(_columns_of_words(people[:_ROWS_SAMPLED]))
    if not wordy:
        return Columns(None, (address,), address, people) if address is not None else None
    first = wordy[0]
    single = sum(len(cell(row, first).split()) == 1 for row in people)
    is_half = 2 * single > len(people) and first + 1 in wordy
    return Columns(None, (first, first + 1) if is_half else (first,), address, people)


def _width(row: Row) -> int:
    return sum(bool(text.strip()) for text in row.cells)


def _columns_of_words(rows: Sequence[Row]) -> Iterator[int]:
    words = Counter(
        column
        for row in rows
        for column, text in enumerate(row.cells)
        if re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ .,'’-])+", text.strip())
    )
    return (column for column in sorted(words) if 2 * words[column] > len(rows))
