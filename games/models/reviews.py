from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .tables import Table


class Review(models.Model):
    """The coach's job on one finished match, and what it has found. It names seats, not people."""

    table = models.OneToOneField(
        Table, models.CASCADE, related_name="review", verbose_name=_("table")
    )
    asked_at = models.DateTimeField(_("created"), auto_now_add=True)
    # Of the replay's steps. A review that has not begun does not know how many there are.
    steps_done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    # As `games.learning.reviewing.Remark` and `Luck` have them.
    remarks = models.JSONField(default=list)
    luck = models.JSONField(default=list)
    # Until then a worker has it, or it is resting between two spells of work.
    busy_until = models.DateTimeField(default=timezone.now)
    tries_without_progress = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(_("ended"), null=True)
    has_failed = models.BooleanField(_("failed"), default=False)

    class Meta:
        verbose_name = _("review")
        verbose_name_plural = _("reviews")
        indexes = [models.Index(fields=["id"], condition=Q(finished_at=None), name="reviews_to_do")]

    def __str__(self) -> str:
        return str(self.table)

    @property
    def is_ready(self) -> bool:
        return self.finished_at is not None and not self.has_failed

    @property
    def percent(self) -> int:
        return 100 if self.is_ready else 100 * self.steps_done // max(1, self.steps)
