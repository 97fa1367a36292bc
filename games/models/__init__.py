from .chat import LONGEST_CHAT_MESSAGE, ChatMessage
from .liveness import Heartbeat, Presence
from .ratings import PROVISIONAL_MATCHES, Rating, RatingChange, Rivalry
from .tables import LogEntry, Queue, Seat, Table, new_seed
from .terms import TURN_AND_BANK_SECONDS, BotLevel, MatchTerms, Pace

__all__ = [
    "LONGEST_CHAT_MESSAGE",
    "PROVISIONAL_MATCHES",
    "TURN_AND_BANK_SECONDS",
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
    "new_seed",
]
