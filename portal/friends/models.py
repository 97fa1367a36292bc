import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Table
from portal.accounts.models import User


class Friendship(models.Model):
    """Two friends have a row each."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="friendships", db_index=False
    )
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "friend"], name="friends_once")]

    def __str__(self) -> str:
        return f"{self.user} + {self.friend}"


class FriendRequest(models.Model):
    """It outlasts a no and a change of mind, so that asking again is no way to nag."""

    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="requests_sent",
        db_index=False,
        verbose_name=_("sender"),
    )
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="requests_received",
        verbose_name=_("recipient"),
    )
    asked_at = models.DateTimeField(_("time"), default=timezone.now)
    is_withdrawn = models.BooleanField(_("withdrawn"), default=False)
    # The sender is never told.
    is_declined = models.BooleanField(_("declined"), default=False)

    class Meta:
        verbose_name = _("friend request")
        verbose_name_plural = _("friend requests")
        constraints = [models.UniqueConstraint(fields=["sender", "recipient"], name="asked_once")]

    def __str__(self) -> str:
        return f"{self.sender} → {self.recipient}"


class Challenge(models.Model):
    """A call to a private table. Sitting down there, by any way, accepts it."""

    class Answer(models.TextChoices):
        ACCEPTED = "accepted", _("accepted")
        DECLINED = "declined", _("declined")
        # Its challenger has left the table, or the table waits no longer.
        WITHDRAWN = "withdrawn", _("withdrawn")

    table = models.ForeignKey(
        Table, models.CASCADE, related_name="challenges", db_index=False, verbose_name=_("table")
    )
    challenger = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="challenges_sent",
        verbose_name=_("sender"),
    )
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="challenges_received",
        verbose_name=_("recipient"),
    )
    # Challenging again rings again, and counts against the limits again.
    called_at = models.DateTimeField(_("time"), default=timezone.now)
    calls = models.PositiveSmallIntegerField(default=1)
    # As against an invitation to a table that was there anyway.
    opened_the_table = models.BooleanField(default=False)
    answer = models.CharField(_("answer"), max_length=10, choices=Answer, blank=True)

    class Meta:
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")
        constraints = [
            models.UniqueConstraint(fields=["table", "invited"], name="challenged_once_a_table")
        ]

    def __str__(self) -> str:
        return f"{self.challenger} → {self.invited}"

    @property
    def company(self) -> list[User]:
        """The others who sit at its table, or are awaited there."""
        seated = [seat.user for seat in self.table.seats.all()]
        awaited = [each.invited for each in self.table.challenges.all() if not each.answer]
        return [each for each in seated + awaited if each not in (self.challenger, self.invited)]

    @property
    def rings_until(self) -> datetime:
        return self.called_at + timedelta(minutes=10)

    @property
    def is_ringing(self) -> bool:
        """With a sound, in sight on a long page, and also over a match in play."""
        return self.rings_until > timezone.now()


def new_link_key() -> str:
    """Letters and digits alone, since a chat app may cut a link short at anything else."""
    return secrets.token_hex(10)


class FriendSettings(models.Model):
    """Someone without a row has the defaults, and no link yet."""

    class Challengers(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        FRIENDS = "friends", _("Friends only")
        NOBODY = "nobody", _("Nobody")

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    link_key = models.CharField(max_length=20, unique=True, default=new_link_key)
    shows_whereabouts = models.BooleanField(
        _("Let my friends and my clubs see when I am here or playing"), default=True
    )
    challengers = models.CharField(
        _("Who may challenge me"), max_length=10, choices=Challengers, default=Challengers.ANYONE
    )

    def __str__(self) -> str:
        return str(self.user)

    def get_absolute_url(self) -> str:
        return reverse("friend_link", args=[self.link_key])
