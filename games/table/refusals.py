from enum import StrEnum


class Reason(StrEnum):
    """Why a table says no, other than for a rule of the game."""

    NOT_SEATED = "not_seated"
    NOT_YOUR_TURN = "not_your_turn"
    STALE = "stale"
    NOT_IN_PLAY = "not_in_play"
    NOT_WAITING = "not_waiting"
    TABLE_FULL = "table_full"
    SEATS_ARRANGED = "seats_arranged"
    SEATS_RESERVED = "seats_reserved"
    NOT_HOST = "not_host"
    NO_REMATCH = "no_rematch"
    BLOCKED = "blocked"
    TOO_MANY_TABLES = "too_many_tables"
    NO_HINTS = "no_hints"
    BAD_PLACES = "bad_places"
    REMOVED = "removed"
    NO_REMOVING = "no_removing"
    BOT_STAYS = "bot_stays"
    ALREADY_SEATED = "already_seated"
    PAUSED = "paused"
    NO_PAUSE = "no_pause"
    NO_MORE_PAUSES = "no_more_pauses"
    SIDE_FULL = "side_full"


class Refused(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
