from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, AnonymousUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.db.models.lookups import Contains
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from . import avatars, guest_names
from .names import OPERATOR_VALIDATORS, fold, skeleton, tidy


class _ContainsFolded(Contains):
    """`folded_name__has` in an admin's `search_fields` finds a name however it is typed."""

    def get_prep_lookup(self) -> str:
        return fold(self.rhs)


models.CharField.register_lookup(_ContainsFolded, "has")
models.TextField.register_lookup(_ContainsFolded, "has")


class Players(UserManager["User"]):
    use_in_migrations = False

    def called(self, name: str) -> list["User"]:
        """The closest spelling first: some older accounts have names that fold together."""

        def distance(user: User) -> tuple[bool, bool, int]:
            return user.username != name, user.username.lower() != name.lower(), user.pk

        return sorted(self.filter(folded_name=fold(name)), key=distance)

    def person_called(self, name: str) -> "User | None":
        """A guest is found by their number, so a link under an earlier name still leads to them."""
        number = guest_names.number_in(name)
        found = self.filter(pk=number, is_guest=True) if number else self.called(name)
        return next((u for u in found if u.is_active and not u.is_bot), None)

    def get_by_natural_key(self, username: str | None) -> "User":
        if found := self.called(username or ""):
            return found[0]
        raise User.DoesNotExist

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        for validate in (*OPERATOR_VALIDATORS, refuse_taken_name):
            validate(tidy(username))
        refuse_taken_address(email or "")
        return super().create_superuser(username, email, password, **fields)

    def is_last_superuser(self, user: "User") -> bool:
        """Whether nobody else could get into the admin to appoint another."""
        able = self.filter(is_active=True, is_staff=True, is_superuser=True)
        return list(able.exclude(banned_until__gt=timezone.now())) == [user]


class User(AbstractUser):
    """An account, a guest or a computer player. All are users, so that a seat always has one."""

    is_bot = models.BooleanField(_("computer player"), default=False, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, db_default=False, editable=False)
    # A club's invitation made the account, for someone with no address of their own.
    needs_no_address = models.BooleanField(default=False, db_default=False, editable=False)
    # The account that takes over this guest's seats and matches, when it next signs in.
    heir = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="former_guests"
    )
    folded_name = models.TextField(db_index=True, editable=False)
    name_skeleton = models.TextField(db_index=True, editable=False)
    # The table's switches, by the names that its page uses.
    preferences = models.JSONField(default=dict, editable=False)
    # "My rules", offered wherever they choose a table's.
    house_rules = models.JSONField(default=list, db_default=[], editable=False)
    language = models.CharField(max_length=10, blank=True, editable=False)
    # Empty until they choose one.
    avatar = models.CharField(max_length=20, blank=True, db_default="", default="", editable=False)
    last_seen_at = models.DateTimeField(_("last seen"), null=True, editable=False, db_index=True)
    # When the latest sanction of each kind ends, kept here so that checking costs no query.
    muted_until = models.DateTimeField(null=True, editable=False)
    banned_until = models.DateTimeField(null=True, editable=False)
    # Set while they wait for a mailed link, which they may open in any browser: see `errands`.
    errand = models.JSONField(null=True, editable=False)

    objects: ClassVar[Players] = Players()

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
        self.folded_name, self.name_skeleton = fold(self.username), skeleton(self.username)
        self.email = fold(self.email)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def clean(self) -> None:
        """Django's own would respell an older name whenever staff edit its account."""

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return tidy(username)

    def has_blocked(self, other: "User") -> bool:
        return self.blocks.filter(blocked=other).exists()

    @property
    def has_account(self) -> bool:
        return not self.is_guest

    @property
    def guest_name(self) -> str:
        return guest_names.unmarked(self.username) if self.is_guest else ""

    @property
    def has_a_name(self) -> bool:
        return bool(self.has_account or self.guest_name)

    @property
    def shown_name(self) -> str:
        return guest_names.shown(self.username)

    @property
    def shown_avatar(self) -> str:
        return "bot" if self.is_bot else avatars.shown(self.avatar, self.pk)

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()


Visitor = User | AnonymousUser


def refuse_taken_name(name: str, *, besides: int | None = None) -> None:
    others = User.objects.exclude(pk=besides or 0)
    if others.filter(folded_name=fold(name)).exists():
        raise ValidationError(gettext("That name is taken."))
    if others.filter(name_skeleton=skeleton(name)).exists():
        raise ValidationError(gettext("That name looks too much like another player’s."))


def refuse_taken_address(address: str, *, besides: int | None = None) -> None:
    """For staff. A visitor is not told whose address is known here."""
    has_it = Q(email=fold(address)) | Q(emailaddress__email=fold(address))
    if address and User.objects.exclude(pk=besides or 0).filter(has_it).exists():
        raise ValidationError(gettext("Another player has that e-mail address."))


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
