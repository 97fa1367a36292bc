from typing import ClassVar, Self

from django.conf import settings
from django.db import models

from .tables import Table

PROVISIONAL_MATCHES = 10


class Strength(models.Model):
    """A player's strength as `openskill` estimates it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    # What players are shown.
    value = models.IntegerField(db_index=True)
    matches = models.PositiveIntegerField(default=0)

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.value)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class Rating(Strength):
    """Playing alone."""


class PairsRating(Strength):
    """Playing in a pair, with whichever partner."""


def kind_of_rating(*, pairs: bool) -> type[Strength]:
    return PairsRating if pairs else Rating


class RatingChange(models.Model):
    """Of the kind that its table was played for."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="rating_changes")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="a_match_is_rated_once")
        ]

    def __str__(self) -> str:
        return f"{self.after - self.before:+}"


class Rivalry(models.Model):
    """A player has been rated against this opponent. The opponent has a row of their own."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    opponent = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    in_pairs = models.BooleanField(default=False, db_default=False)
    last_day = models.DateField(null=True)
    meetings_that_day = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "opponent", "in_pairs"], name="one_rivalry_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user_id} against {self.opponent_id}"
