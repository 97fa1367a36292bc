"""Tables, logs, seats, chat and ratings as rows."""

from .chat import LONGEST_CHAT_MESSAGE, ChatMessage
from .liveness import Heartbeat, Presence
from .ratings import (
    PROVISIONAL_MATCHES,
    PairsRating,
    Rating,
    RatingChange,
    Rivalry,
    Strength,
    kind_of_rating,
)
from .reviews import Review
from .tables import INVITATION_LASTS, LogEntry, Queue, Seat, Table, new_seed
from .terms import CLOCKS, NO_CLOCK, BotLevel, MatchTerms, Pace, TableTerms

__all__ = [
    "CLOCKS",
    "INVITATION_LASTS",
    "LONGEST_CHAT_MESSAGE",
    "NO_CLOCK",
    "PROVISIONAL_MATCHES",
    "BotLevel",
    "ChatMessage",
    "Heartbeat",
    "LogEntry",
    "MatchTerms",
    "Pace",
    "PairsRating",
    "Presence",
    "Queue",
    "Rating",
    "RatingChange",
    "Review",
    "Rivalry",
    "Seat",
    "Strength",
    "Table",
    "TableTerms",
    "kind_of_rating",
    "new_seed",
]
