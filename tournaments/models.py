from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import MatchTerms, Table, new_seed


class Tournament(MatchTerms):
    class Status(models.TextChoices):
        OPEN = "open", _("open for entries")
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        CANCELLED = "cancelled", _("cancelled")

    name = models.CharField(_("name"), max_length=80)
    starts_at = models.DateTimeField(
        _("start"),
        null=True,
        blank=True,
        help_text=_("Leave empty for a sit-and-go, which starts when full and then reopens."),
    )
    min_players = models.PositiveSmallIntegerField(
        _("fewest players"), default=2, validators=[MinValueValidator(2)]
    )
    max_players = models.PositiveSmallIntegerField(
        _("most players"), default=8, validators=[MinValueValidator(2)]
    )
    table_size = models.PositiveSmallIntegerField(
        _("players at a table"), default=2, validators=[MinValueValidator(2), MaxValueValidator(4)]
    )
    buy_in = models.PositiveIntegerField(
        _("buy-in"), default=0, validators=[MaxValueValidator(1_000_000)]
    )
    break_seconds = models.PositiveSmallIntegerField(_("seconds between rounds"), default=15)

    status = models.CharField(
        _("status"),
        max_length=10,
        choices=Status,
        default=Status.OPEN,
        editable=False,
        db_index=True,
    )
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    ended_at = models.DateTimeField(_("ended"), null=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        constraints = [
            models.CheckConstraint(
                condition=Q(min_players__lte=F("max_players")),
                name="the_field_can_be_reached",
                violation_error_message=_("The fewest players cannot be more than the most."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def pool_key(self) -> str:
        return f"tournament:{self.pk}"


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("player"))
    created_at = models.DateTimeField(_("entered"), auto_now_add=True)
    # Set together with the payout.
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    prize = models.PositiveBigIntegerField(_("prize"), default=0)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_each")
        ]

    def __str__(self) -> str:
        return str(self.user)


class Pairing(models.Model):
    """A table in a round, or a bye. A round is its pairings, and is over when their tables are."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="pairings")
    round = models.PositiveSmallIntegerField(_("round"))
    position = models.PositiveSmallIntegerField(_("number"))
    table = models.OneToOneField(
        Table, models.PROTECT, null=True, related_name="+", verbose_name=_("table")
    )

    class Meta:
        verbose_name = _("pairing")
        verbose_name_plural = _("pairings")
        ordering = ["round", "position"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "position"], name="a_round_is_seated_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.round}.{self.position}"


class Booking(models.Model):
    """An entrant's part in a pairing."""

    pairing = models.ForeignKey(Pairing, models.PROTECT, related_name="bookings")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    # The pairing's, repeated for the constraint.
    round = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "round"], name="one_booking_per_round"),
        ]

    def __str__(self) -> str:
        return str(self.entry)
