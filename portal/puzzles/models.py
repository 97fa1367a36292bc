from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.scala40.puzzles.goals import Goal

GOALS = {
    Goal.OPEN.value: pgettext_lazy("the goal of a puzzle", "Open"),
    Goal.CLOSE.value: _("Close in this turn"),
    Goal.FEWEST.value: _("Keep the fewest points"),
}
# Whoever is still thinking at midnight keeps their streak.
_STREAK_WAITS_UNTIL = time(3)


def today() -> date:
    """The portal's own, wherever the reader is."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def deadline(day: date) -> datetime:
    """Until when solving that day's puzzle counts for a streak."""
    zone = timezone.get_default_timezone()
    return datetime.combine(day + timedelta(days=1), _STREAK_WAITS_UNTIL, zone)


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def days_so_far(self) -> "PuzzleQuerySet":
        return self.filter(day__lte=today()).order_by("-day")

    def published_as(self, key: str) -> "Puzzle | None":
        if key.isdecimal():
            return self.filter(number=int(key)).first()
        try:
            return self.days_so_far().filter(day=date.fromisoformat(key)).first()
        except ValueError:
            return None


class Puzzle(models.Model):
    """A day's, or else an extra one with a number. It never changes, whatever the bots become."""

    day = models.DateField(_("day"), null=True, unique=True)
    number = models.PositiveIntegerField(_("number"), null=True, unique=True)
    level = models.PositiveSmallIntegerField(_("difficulty"))
    goal = models.CharField(_("goal"), max_length=10, choices=GOALS)
    # These four are the fields of `games.scala40.puzzles.puzzle.Puzzle`.
    layout = models.JSONField(_("position"))
    solution = models.TextField(_("solution"))
    fewest = models.PositiveSmallIntegerField(_("fewest points"))
    odds = models.FloatField(_("odds against a random turn"))
    is_reserve = models.BooleanField(_("from the reserve"), default=False)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        constraints = [
            models.CheckConstraint(
                condition=Q(day=None) ^ Q(number=None), name="a_puzzle_has_a_day_or_a_number"
            )
        ]

    def __str__(self) -> str:
        if self.day:
            return gettext("Puzzle of %(day)s") % {"day": date_format(self.day, "j F Y")}
        return gettext("Extra puzzle %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.key])

    @property
    def key(self) -> str:
        return str(self.day or self.number)

    @property
    def is_todays(self) -> bool:
        return self.day == today()


class Result(models.Model):
    """How one person has done at one puzzle. It begins with their first whole turn."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="results")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="puzzle_results"
    )
    # Without a user, the random name in a browser's cookie.
    visitor = models.CharField(max_length=32, blank=True)
    # The different wrong turns, so that one which is sent twice counts once.
    misses = models.JSONField(default=list)
    is_solved = models.BooleanField(default=False)
    # When it was solved or given up. Nothing changes after that.
    finished_at = models.DateTimeField(null=True)
    begun_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "puzzle"], name="one_result_for_a_user"),
            models.UniqueConstraint(
                fields=["visitor", "puzzle"], condition=Q(user=None), name="one_for_a_visitor"
            ),
        ]

    def __str__(self) -> str:
        return str(self.puzzle)

    @property
    def is_given_up(self) -> bool:
        return self.finished_at is not None and not self.is_solved
