from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Table

from .events import Tournament


class Entry(models.Model):
    class Exit(models.TextChoices):
        WITHDREW = "withdrew", _("withdrew")
        NO_SHOWS = "no_shows", _("absent twice")
        CLASH = "clash", _("playing another tournament")
        DISQUALIFIED = "disqualified", _("disqualified")
        PARTNER = "partner", _("partner left")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("player"))
    created_at = models.DateTimeField(_("entered"), auto_now_add=True)
    has_checked_in = models.BooleanField(_("checked in"), default=False)
    # A reminder that was asked for: the page's address and language as the player saw them.
    reminder_link = models.CharField(max_length=300, blank=True)
    reminder_language = models.CharField(max_length=10, blank=True)
    was_reminded = models.BooleanField(default=False, db_default=False)
    # In pairs. Each of the two names the other, from an acceptance or from the lot at the start.
    partner = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Asked to be the partner, and yet to answer.
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Whether they would rather play with anyone than be refunded for having nobody.
    wants_lot = models.BooleanField(default=False, db_default=False)
    # The entrant's number in the draw, from the start. Late entrants have none.
    draw = models.PositiveSmallIntegerField(null=True)
    left_by = models.CharField(_("left by"), max_length=12, choices=Exit, blank=True)
    # Set together with the payout.
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    prize = models.PositiveBigIntegerField(_("prize"), default=0)
    season_points = models.PositiveSmallIntegerField(default=0)
    # Whether the place can win anything. Leagues read it, and events older than they lack it.
    is_ranked = models.BooleanField(null=True, editable=False)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_each")
        ]
        indexes = [
            models.Index(
                fields=["tournament"], condition=~Q(reminder_link=""), name="reminders_due"
            )
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def entrant(self) -> int:
        """What the formats call this player, or this pair: the id of its earlier entry."""
        return int(min(self.pk, self.partner_id or self.pk))


class Dismissal(models.Model):
    """Why someone's entry was refunded before the start, for the page to tell them."""

    class Reason(models.TextChoices):
        CLASH = "clash", _("You were still playing another tournament when this one started.")
        NO_CHECK_IN = "no_check_in", _("You did not check in before the start.")
        LONG_WAIT = "long_wait", _("It did not fill within half an hour of your entry.")
        STAFF = "staff", _("Staff removed your entry.")
        NO_PARTNER = "no_partner", _("You had no partner at the start.")
        ODD_ONE_OUT = (
            "odd_one_out",
            _("Those without a partner were an odd number, and you had entered last."),
        )
        BANNED = "banned", _("Your account was suspended.")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="dismissals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=12, choices=Reason)
    removed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.get_reason_display()


class Pairing(models.Model):
    """A table in a round, or a bye. A round is its pairings, and is over when their tables are."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="pairings")
    round = models.PositiveSmallIntegerField(_("round"))
    position = models.PositiveSmallIntegerField(_("number"))
    table = models.OneToOneField(Table, models.PROTECT, null=True, verbose_name=_("table"))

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
        return f"{self.tournament} {self.round}.{self.position}"


class Booking(models.Model):
    """An entrant's part in a pairing. Their order is the order of play."""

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
