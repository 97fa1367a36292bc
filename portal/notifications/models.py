import secrets
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Table
from tournaments.models import Tournament

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


class Kind(models.TextChoices):
    TURN = "turn", _("It is my turn in a match with no clock")
    CHALLENGE = "challenge", _("Someone challenges me")
    FRIEND = "friend", _("A friend sits down at my table")
    CHECK_IN = "check_in", _("Check-in opens for my tournament")
    EVENT_TABLE = "event_table", _("My tournament table is ready")


# The player chose that hour by entering, and would lose their place by missing it.
OF_EVENTS = (Kind.CHECK_IN, Kind.EVENT_TABLE)


class NotificationSettings(models.Model):
    """Someone without a row has the defaults."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    kinds_off = models.JSONField(default=list)
    has_quiet_hours = models.BooleanField(_("Keep quiet at night"), default=True)
    quiet_from = models.PositiveSmallIntegerField(_("From"), choices=_HOURS, default=23)
    quiet_to = models.PositiveSmallIntegerField(_("Until"), choices=_HOURS, default=8)
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    wants_mail = models.BooleanField(default=False)
    # The site's address and language, as the player saw them when they asked for mail.
    mail_site = models.CharField(max_length=300, blank=True)
    mail_language = models.CharField(max_length=10, blank=True)

    def __str__(self) -> str:
        return str(self.user)

    @classmethod
    def of(cls, user_id: int) -> "NotificationSettings":
        return cls.objects.filter(user=user_id).first() or cls(user_id=user_id)

    def quiet_until(self, now: datetime) -> datetime | None:
        """None outside the quiet hours."""
        begins, ends = self.next_quiet(now), self._next(self.quiet_to, now)
        return ends if begins and ends < begins else None

    def next_quiet(self, now: datetime) -> datetime | None:
        return self._next(self.quiet_from, now) if self.has_quiet_hours else None

    def _next(self, hour: int, now: datetime) -> datetime:
        local = now.astimezone(ZoneInfo(self.time_zone))
        day = local.date() + timedelta(days=0 if local.hour < hour else 1)
        return datetime.combine(day, time(hour), local.tzinfo)


class SigningKey(models.Model):
    """The one key that pushes are signed with, here so that every machine has the same."""

    private_key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "VAPID"


class Subscription(models.Model):
    """One browser. Whoever has its address and keys can write to it, so no page shows them."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="subscriptions",
        verbose_name=_("player"),
    )
    endpoint = models.CharField(max_length=2000, unique=True)
    # The entry of `PUSH_SERVICES` that let it in.
    service = models.CharField(_("service"), max_length=200)
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=30)
    # A hash of the session, with which it ends.
    session = models.CharField(max_length=64, db_index=True)
    site = models.CharField(max_length=300)
    language = models.CharField(_("language"), max_length=10)
    confirmed_at = models.DateTimeField(_("last seen"), default=timezone.now)
    # Its service has asked for a pause.
    resting_until = models.DateTimeField(_("paused until"), null=True)
    last_tried_at = models.DateTimeField(_("last try"), null=True)
    last_outcome = models.CharField(_("outcome"), max_length=40, blank=True)

    class Meta:
        verbose_name = _("push subscription")
        verbose_name_plural = _("push subscriptions")

    def __str__(self) -> str:
        return f"{self.user}: {self.service}"


def new_key() -> str:
    return secrets.token_hex(16)


class Push(models.Model):
    """What one browser is to be told, or was. It is worded when sent, if it is still true."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, "pushes", db_index=False)
    # Such as "table:7". A later push about the same thing replaces this one, under a new key.
    about = models.CharField(max_length=60)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    kind = models.CharField(max_length=20, choices=Kind)
    table = models.ForeignKey(Table, models.CASCADE, "+", null=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, "+", null=True)
    # The friend who sat down.
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Empty once it has been sent or given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "about"], name="one_push_a_thing")
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="pushes_due")
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.about})"


class AwaitedTurn(models.Model):
    """A turn to send mail about, if it is still waiting when this falls due."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, "+")
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "table"], name="one_turn_a_table")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.table_id}"
