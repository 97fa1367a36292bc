import secrets

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.house_rules import NAMES_AND_EFFECTS
from games.scala40.house_rules import HouseRule
from games.scala40.match import POINT_LIMITS, Mode
from games.table.state import Kind, Status

FORMAT_VERSION = 1
MOST_DEALS = 20
PROVISIONAL_MATCHES = 10
LONGEST_CHAT_MESSAGE = 200


def new_code() -> str:
    """59 random bits: knowing a private table's code is what lets one in."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


def new_seed() -> str:
    return secrets.token_hex(32)


class Pace(models.TextChoices):
    FAST = "fast", _("Fast: 20 s a turn, 30 s in the bank")
    NORMAL = "normal", _("Normal: 45 s a turn, 60 s in the bank")
    SLOW = "slow", _("Slow: 90 s a turn, 120 s in the bank")


class BotLevel(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    EXPERT = "expert", _("Expert")


TURN_AND_BANK_SECONDS: dict[str, tuple[int, int]] = {
    Pace.FAST: (20, 30),
    Pace.NORMAL: (45, 60),
    Pace.SLOW: (90, 120),
}


class MatchTerms(models.Model):
    """How a match is won and how fast it is played."""

    mode = models.CharField(
        _("match"),
        max_length=10,
        choices=[(Mode.DEALS.value, _("By deals")), (Mode.POINTS.value, _("By points"))],
        default=Mode.DEALS.value,
    )
    target = models.PositiveSmallIntegerField(
        _("deals or points"),
        default=1,
        help_text=_("The number of deals, or the limit of points: 101 or 151."),
    )
    clock = models.CharField(_("clock"), max_length=10, choices=Pace, default=Pace.NORMAL)
    house_rules = models.JSONField(_("house rules"), default=list, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if self.target is None:
            return
        if self.mode == Mode.POINTS and self.target not in POINT_LIMITS:
            raise ValidationError({"target": gettext("A match by points goes to 101 or 151.")})
        if self.mode == Mode.DEALS and not 1 <= self.target <= MOST_DEALS:
            message = gettext("A match by deals has from 1 to %(most)d deals.")
            raise ValidationError({"target": message % {"most": MOST_DEALS}})
        if self.mode == Mode.DEALS and HouseRule.RE_ENTRY in self.house_rules:
            raise ValidationError(gettext("Re-entry is for a match by points."))

    @property
    def rules_in_words(self) -> list[tuple[StrOrPromise, StrOrPromise]]:
        return [NAMES_AND_EFFECTS[HouseRule(name)] for name in self.house_rules]

    @property
    def length(self) -> str:
        if self.mode == Mode.POINTS:
            return gettext("to %(limit)d points") % {"limit": self.target}
        return ngettext("%(count)d deal", "%(count)d deals", self.target) % {"count": self.target}


class Table(MatchTerms):
    """A seed and its terms. The log is the truth; `status` and below are kept for queries."""

    code = models.CharField(_("code"), max_length=20, unique=True, default=new_code)
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    seed = models.CharField(max_length=64)
    commitment = models.CharField(_("commitment"), max_length=64)
    size = models.PositiveSmallIntegerField(_("seats"))
    # Copied from the pace, so that retuning a pace leaves stored logs as they were.
    turn_seconds = models.PositiveSmallIntegerField()
    bank_seconds = models.PositiveSmallIntegerField()
    waits_until = models.FloatField()
    bot_level = models.CharField(
        _("the computer’s strength"), max_length=10, choices=BotLevel, default=BotLevel.MEDIUM
    )
    last_deal_at = models.FloatField(null=True)
    # Even then a bot's presence makes the match unrated.
    may_be_rated = models.BooleanField(default=True)
    is_private = models.BooleanField(_("private"), default=False)
    # An arranged table is seated by an organiser, who names it and says where players go after.
    is_arranged = models.BooleanField(_("tournament table"), default=False)
    title = models.CharField(_("title"), max_length=120, blank=True)
    return_path = models.CharField(max_length=200, blank=True)
    # A rematch keeps its seats for those who played the match before.
    rematch_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="rematches")
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    status = models.CharField(
        _("status"),
        max_length=10,
        choices=[
            (Status.WAITING.value, _("waiting")),
            (Status.PLAYING.value, _("playing")),
            (Status.FINISHED.value, _("finished")),
        ],
        default=Status.WAITING.value,
    )
    is_void = models.BooleanField(_("void"), default=False)
    seq = models.PositiveIntegerField(default=0)
    # In seconds of uptime: when the server must act if no player does.
    due_at = models.FloatField(null=True)
    finished_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="tables_due"),
            models.Index(fields=["status", "-id"], name="tables_by_status"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])


class Seat(models.Model):
    """Who sits where and how they did, as the log has it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("player"))
    position = models.PositiveSmallIntegerField(_("seat"))
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    points = models.PositiveIntegerField(_("points paid"), default=0)
    deals_won = models.PositiveSmallIntegerField(_("deals won"), default=0)
    deals_played = models.PositiveSmallIntegerField(default=0)
    came = models.BooleanField(_("came"), default=False)
    # "resign" or "forfeit", for someone who did not stay to the end.
    left_by = models.CharField(_("left by"), max_length=10, blank=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return str(self.user)


class LogEntry(models.Model):
    """One event of a table. Rows are only ever added."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="log", db_index=False)
    seq = models.PositiveIntegerField(_("number"))
    kind = models.CharField(_("kind"), max_length=10, choices=[(k.value, k.value) for k in Kind])
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        verbose_name=_("player"),
    )
    text = models.TextField(_("text"), blank=True)
    move_id = models.CharField(max_length=100, blank=True)
    uptime = models.FloatField()
    created_at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("move log")
        ordering = ["seq"]
        constraints = [
            # This is the table's lock: of two writers who saw the same state, one fails here.
            models.UniqueConstraint(fields=["table", "seq"], name="one_entry_per_seq"),
            models.UniqueConstraint(
                fields=["table", "user", "move_id"],
                condition=~Q(move_id=""),
                name="one_move_per_id",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seq} {self.kind}"


class Heartbeat(models.Model):
    """When a part of the portal last showed life. See `games.uptime`."""

    name = models.CharField(max_length=60, primary_key=True)
    beat_at = models.DateTimeField()
    uptime = models.FloatField(default=0)

    def __str__(self) -> str:
        return self.name


class Queue(models.Model):
    """The table that is filling for one kind of game. Locking this row pairs those who ask."""

    game = models.CharField(max_length=120, primary_key=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.game


class Presence(models.Model):
    """An open socket at a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # The heartbeat of the web process that holds the socket.
    process = models.CharField(max_length=60, db_index=True)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.table_id}"


class ChatMessage(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("player")
    )
    text = models.CharField(_("text"), max_length=LONGEST_CHAT_MESSAGE)
    # Then `text` is the key of a quick phrase, which each reader gets in their own language.
    is_phrase = models.BooleanField(default=False)
    is_from_watcher = models.BooleanField(_("from a spectator"))
    created_at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        indexes = [models.Index(fields=["user", "created_at"], name="chat_by_user")]

    def __str__(self) -> str:
        return self.text


class Rating(models.Model):
    """A player's strength as `openskill` estimates it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    # What players are shown.
    value = models.IntegerField(db_index=True)
    matches = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.value}?" if self.is_provisional else str(self.value)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class RatingChange(models.Model):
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
