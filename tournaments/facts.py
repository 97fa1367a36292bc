"""What has happened to an event that may let it take its next step."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FieldFilled:
    tournament_id: int


@dataclass(frozen=True)
class Resumed:
    tournament_id: int
