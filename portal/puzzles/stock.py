"""Making and storing puzzles: ahead of time by a worker, or at once if a page finds none."""

import threading
import time
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from django.db.models import Max
from django.utils.crypto import salted_hmac

from games.scala40.puzzles import reserve, search
from games.scala40.puzzles.puzzle import Puzzle as Found

from .models import Puzzle, Result, today

DAYS_AHEAD = 2
EXTRAS_AHEAD = 14
MOST_EXTRAS = 350
MOST_DEALS = 1000
# Of processor time, and then to the end of the deal.
WORKERS_SECONDS = 0.2
PAGES_SECONDS = 1.0

_QUICKEST_LEVEL = 2
_one_page_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Slot:
    """Where a puzzle belongs: a day, or an extra one's number."""

    level: int
    day: date | None = None
    number: int | None = None

    @property
    def seed(self) -> str:
        """From the portal's secret, so that the source does not tell tomorrow's."""
        return salted_hmac("puzzle", str(self.day or self.number), algorithm="sha256").hexdigest()

    def stored(self) -> Puzzle | None:
        return Puzzle.objects.filter(day=self.day, number=self.number).first()


def todays_puzzle() -> Puzzle:
    day = today()
    return _without_fail(Slot(day.isoweekday(), day=day))


def one_more_extra() -> Puzzle | None:
    number = _next_number()
    return _without_fail(Slot(_QUICKEST_LEVEL, number=number)) if number else None


def _without_fail(slot: Slot) -> Puzzle:
    """For a page, which cannot wait for a worker that may never have run."""
    if puzzle := slot.stored():
        return puzzle
    with _one_page_at_a_time:
        if not slot.stored():
            search_on(slot, 0, PAGES_SECONDS)
        return slot.stored() or _store(slot, None)


def search_on(slot: Slot, first_deal: int, seconds: float) -> int | None:
    """Fills the slot, or says from which deal to go on."""
    until = time.thread_time() + seconds
    for deal in range(first_deal, MOST_DEALS):
        if found := search.find(slot.level, slot.seed, deal):
            _store(slot, found)
            return None
        if time.thread_time() >= until:
            return deal + 1
    _store(slot, None)
    return None


def next_empty_slot() -> Slot | None:
    """The coming days, then some extra ones beyond the last that anyone has played."""
    days = [today() + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1)]
    stored = set(Puzzle.objects.filter(day__in=days).values_list("day", flat=True))
    if missing := [day for day in days if day not in stored]:
        return Slot(missing[0].isoweekday(), day=missing[0])
    if number := _next_number():
        near_the_end = Result.objects.filter(puzzle__number__gte=number - EXTRAS_AHEAD)
        if number <= EXTRAS_AHEAD or near_the_end.exists():
            return Slot((number - 1) % len(search.LEVELS) + 1, number=number)
    return None


def _next_number() -> int | None:
    last: int = Puzzle.objects.aggregate(last=Max("number"))["last"] or 0
    return last + 1 if last < MOST_EXTRAS else None


def _store(slot: Slot, found: Found | None) -> Puzzle:
    """Whoever stores first wins, so everyone gets the same one."""
    fields = asdict(found or reserve.draw_on(slot.level, slot.seed))
    fields |= {"level": slot.level, "is_reserve": found is None}
    return Puzzle.objects.get_or_create(day=slot.day, number=slot.number, defaults=fields)[0]
