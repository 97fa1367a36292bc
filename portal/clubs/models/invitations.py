from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .clubs import Club, Membership, new_key

LONGEST_LISTED_NAME = 80
UNANSWERED_FOR = timedelta(days=60)


class Invitation(models.Model):
    """A person on a club's list. It stays once accepted, so that they are not invited again."""

    class Mail(models.TextChoices):
        QUEUED = "queued", _("the mail is on its way")
        SENT = "sent", _("mailed")
        FAILED = "failed", _("the mail could not be sent: use the slip")

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    # Both as an organiser wrote them. Neither is ever filled in from an account.
    name = models.CharField(max_length=LONGEST_LISTED_NAME)
    address = models.CharField(max_length=254, blank=True)
    # The one organiser who may read the address.
    supplier = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    key = models.CharField(max_length=20, unique=True, default=new_key)
    # Only the mail has this one, so whoever comes with it has shown that the address is theirs.
    mail_key = models.CharField(max_length=20, unique=True, default=new_key)
    created_at = models.DateTimeField(default=timezone.now)
    membership = models.OneToOneField(
        Membership, models.CASCADE, null=True, related_name="invitation"
    )
    mail = models.CharField(max_length=10, choices=Mail, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.key])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + UNANSWERED_FOR


class Departure(models.Model):
    """A line of the list whose person said no, left or was removed. The next upload skips it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="departures")
    name_digest = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name_digest


class InvitationMail(models.Model):
    """It outlasts its invitation, so deleting and inviting again gets round no limit."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="mails")
    address_digest = models.CharField(max_length=64)
    # The site's address and language, as the sender saw them.
    site = models.CharField(max_length=300)
    language = models.CharField(max_length=10)
    asked_at = models.DateTimeField(auto_now_add=True)
    # Empty once it has gone, or been given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="invitations_to_mail"
            )
        ]

    def __str__(self) -> str:
        return self.address_digest


class MailRefusal(models.Model):
    """An address that wants no invitation from any club, kept without the address itself."""

    address_digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.address_digest
