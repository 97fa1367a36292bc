"""What has happened to an event that may let it take its next step."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TournamentFact:
    tournament_id: int


class FieldFilled(TournamentFact):
    """Its last place has been taken."""


class Resumed(TournamentFact):
    """Its director has ended a pause."""
