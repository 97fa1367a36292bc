"""A tournament's rounds as its tables left them, in the shape that the formats read."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch

from games.models import Table
from games.table.state import Status

from .formats.knockout import RoundResult
from .models import Booking, Entry, Tournament


@dataclass(frozen=True)
class Meeting:
    table: Table | None
    places: dict[Entry, int | None]

    @property
    def is_over(self) -> bool:
        return self.table is None or self.table.status == Status.FINISHED


@dataclass(frozen=True)
class Round:
    number: int
    pairings: list[Meeting]

    @property
    def result(self) -> RoundResult:
        return [
            {entry.pk: place for entry, place in pairing.places.items()}
            for pairing in self.pairings
        ]

    @property
    def ended_at(self) -> datetime | None:
        if not all(pairing.is_over for pairing in self.pairings):
            return None
        tables = [pairing.table for pairing in self.pairings if pairing.table]
        return max(table.finished_at for table in tables if table.finished_at)


def rounds_of(tournament: Tournament) -> list[Round]:
    # Tables are read before their seats, so a table seen as finished has its final places.
    rows = tournament.pairings.select_related("table").defer("table__seed")
    bookings = Prefetch("bookings", Booking.objects.select_related("entry__user"))
    rounds: dict[int, Round] = {}
    for row in rows.prefetch_related("table__seats", bookings):
        at_table = {seat.user_id: seat.place for seat in row.table.seats.all()} if row.table else {}
        places = {
            b.entry: at_table[b.entry.user_id] if row.table else 1 for b in row.bookings.all()
        }
        rounds.setdefault(row.round, Round(row.round, [])).pairings.append(
            Meeting(row.table, places)
        )
    return list(rounds.values())
