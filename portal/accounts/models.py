from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .names import skeleton


class User(AbstractUser):
    """A person, or a computer player. Bots are users so that a seat always has one."""

    is_bot = models.BooleanField(_("computer player"), default=False, editable=False)
    name_skeleton = models.TextField(db_index=True, editable=False)
    # The table's switches, by the names that its page uses.
    preferences = models.JSONField(default=dict, editable=False)
    language = models.CharField(max_length=10, blank=True, editable=False)
    last_seen_at = models.DateTimeField(_("last seen"), null=True, editable=False, db_index=True)
    # When the latest sanction of each kind ends, kept here so that checking costs no query.
    muted_until = models.DateTimeField(null=True, editable=False)
    banned_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        permissions = [("adjust_chips", "Can adjust a player's chips")]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("That name is taken."),
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here, because users are also made by allauth, admin and createsuperuser.
        self.name_skeleton = skeleton(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def clean(self) -> None:
        super().clean()
        refuse_look_alike(self.username, besides=self.pk)

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()


Visitor = User | AnonymousUser


def refuse_look_alike(name: str, *, besides: int | None = None) -> None:
    if User.objects.filter(name_skeleton=skeleton(name)).exclude(pk=besides or 0).exists():
        raise ValidationError(gettext("That name looks too much like another player’s."))


class Sanction(models.Model):
    class Kind(models.TextChoices):
        MUTE = "mute", _("mute")
        BAN = "ban", _("ban")

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    # Shown to the player.
    reason = models.CharField(_("reason"), max_length=200)
    created_at = models.DateTimeField(_("time"), auto_now_add=True)
    # Empty means for good.
    ends_at = models.DateTimeField(_("ends"), null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.reason}"


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once"),
            models.CheckConstraint(
                condition=~Q(user=F("blocked")), name="nobody_blocks_themselves"
            ),
        ]

    def __str__(self) -> str:
        return str(self.blocked)
