from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Table

COUNTS = ("won", "deals", "closed", "opened", "turns_to_open", "points", "jokers")
IN_PAIRS = 0


class SeatCount(models.Model):
    """What one person did in one finished match. The match's log can give it again."""

    table = models.ForeignKey(
        Table, models.CASCADE, related_name="+", db_index=False, verbose_name=_("table")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("player")
    )
    # Its first day. This and the next two are here so that adding up needs no join.
    month = models.DateField(_("month"))
    # `IN_PAIRS` for pairs, whose wins compare with those at no other table.
    size = models.PositiveSmallIntegerField(_("seats"))
    # A `BotLevel`, or `PEOPLE` or `MIXED` of `counting`.
    opponents = models.CharField(_("opponents"), max_length=10)

    won = models.PositiveSmallIntegerField(_("matches won"), default=0)
    deals = models.PositiveIntegerField(_("deals counted"), default=0)
    closed = models.PositiveIntegerField(_("deals closed"), default=0)
    opened = models.PositiveIntegerField(_("deals opened"), default=0)
    turns_to_open = models.PositiveIntegerField(_("turns to open, in all"), default=0)
    points = models.PositiveIntegerField(_("points paid"), default=0)
    jokers = models.PositiveIntegerField(_("jokers caught in hand"), default=0)

    class Meta:
        verbose_name = _("counted seat")
        verbose_name_plural = _("counted seats")
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_count_each")]

    def __str__(self) -> str:
        return f"{self.user} · {self.table}"


class UncountedMatch(models.Model):
    """A finished match whose counts are missing or out of date."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+", verbose_name=_("table"))
    # The latest entry that changed it after its end, if any has.
    amended_at_seq = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(_("next try"), default=timezone.now, db_index=True)
    fault = models.TextField(_("why its log could not be read"), blank=True)

    class Meta:
        verbose_name = _("match to count")
        verbose_name_plural = _("matches to count")

    def __str__(self) -> str:
        return str(self.table)
