"""Tables, logs, seats, chat and ratings as rows."""

from .chat import LONGEST_CHAT_MESSAGE, ChatMessage
from .liveness import Heartbeat, Presence
from .ratings import PROVISIONAL_MATCHES, Rating, RatingChange, Rivalry
from .tables import LogEntry, Queue, Seat, Table, new_seed
from .terms import BotLevel, MatchTerms, Pace, TableTerms

__all__ = [
    "LONGEST_CHAT_MESSAGE",
    "PROVISIONAL_MATCHES",
    "BotLevel",
    "ChatMessage",
    "Heartbeat",
    "LogEntry",
    "MatchTerms",
    "Pace",
    "Presence",
    "Queue",
    "Rating",
    "RatingChange",
    "Rivalry",
    "Seat",
    "Table",
    "TableTerms",
    "new_seed",
]
