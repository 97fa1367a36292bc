from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.scala40.match import Match, Terms


class Kind(StrEnum):
    SIT = "sit"
    LEAVE = "leave"
    READY = "ready"
    # Someone who is ready at a casual table no longer has it open. `RETURN` undoes it.
    STEP_OUT = "step_out"
    # A tournament table has stopped waiting for those who are not ready.
    START = "start"
    MOVE = "move"
    TIMEOUT = "timeout"
    RETURN = "return"
    RESIGN = "resign"
    FORFEIT = "forfeit"
    VOID = "void"
    # The round's time is up.
    LAST_DEAL = "last_deal"
    # Staff set the places, of a match in play or of one that is over.
    RULING = "ruling"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


UNFINISHED = (Status.WAITING, Status.PLAYING)


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    is_bot: bool = False


@dataclass(frozen=True)
class Event:
    """One entry of a table's log."""

    kind: Kind
    at: float
    person: Person | None = None
    # A move, a timeout's discard, the hash of a cut, or a ruling's places in seat order.
    text: str = ""
    move_id: str = ""


@dataclass(frozen=True)
class Setup:
    code: str
    terms: Terms
    seed: str
    turn_seconds: int
    bank_seconds: int
    waits_until: float
    # Seated by an organiser: nobody joins or leaves, the order stays, and it always has a result.
    arranged: bool = False
    last_deal_at: float | None = None
    bot_level: str = "medium"


@dataclass(frozen=True)
class Player:
    person: Person
    # The order of sitting down, which is the order of the cuts.
    arrival: int
    cut_hash: str | None = None
    bank: float = 0
    missed_turns: int = 0
    # Those that the player finished, rather than the clock.
    turns_played: int = 0
    away_since: float | None = None
    left_by: Kind | None = None
    # False for a no-show: someone who has never been ready, moved or come back.
    came: bool = False

    @property
    def is_away(self) -> bool:
        return self.away_since is not None


@dataclass(frozen=True, eq=False, repr=False)
class TableState:
    setup: Setup
    seq: int = 0
    changed_at: float = 0
    # In order of arrival while waiting, then in playing order.
    players: tuple[Player, ...] = ()
    match: Match | None = None
    void: bool = False
    is_ruled: bool = False
    # The entry that began this turn or made its draw. A move made before it is stale.
    turn_seq: int = 0
    turn_began: float = 0
    # The discards that the clock made, each as its deal and its index in that deal's moves.
    timeouts: tuple[tuple[int, int], ...] = ()

    @property
    def status(self) -> Status:
        if self.void or (self.match and self.match.is_over):
            return Status.FINISHED
        return Status.PLAYING if self.match else Status.WAITING

    @property
    def turn(self) -> int | None:
        return self.match.turn if self.match and self.status is Status.PLAYING else None

    @property
    def is_full(self) -> bool:
        return len(self.players) == self.setup.terms.seats

    @property
    def still_in(self) -> list[Player]:
        return [self.players[seat] for seat in self.match.still_in] if self.match else []

    @property
    def is_practice(self) -> bool:
        """One person against bots, with nothing at stake."""
        people = sum(not player.person.is_bot for player in self.players)
        return self.is_full and people == 1 and not self.setup.arranged

    @property
    def is_deserted(self) -> bool:
        """Whether people are still in the match and every one of them is away."""
        people = [player for player in self.still_in if not player.person.is_bot]
        return bool(people) and all(player.is_away for player in people)

    def seat_of(self, person_id: int | None) -> int | None:
        seats = (seat for seat, player in enumerate(self.players) if player.person.id == person_id)
        return next(seats, None)

    def with_player(self, seat: int, **changes: Any) -> "TableState":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))
