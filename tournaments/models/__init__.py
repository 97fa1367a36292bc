"""Series, events, entries and pairings as rows."""

from .entries import Booking, Dismissal, Entry, Pairing
from .events import Announcement, Series, Tournament
from .leagues import League
from .terms import EventTerms

__all__ = [
    "Announcement",
    "Booking",
    "Dismissal",
    "Entry",
    "EventTerms",
    "League",
    "Pairing",
    "Series",
    "Tournament",
]
