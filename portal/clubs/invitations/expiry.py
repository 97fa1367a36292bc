from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from portal.clubs.models import Departure, Invitation, InvitationMail, JoinRequest
from portal.clubs.models.invitations import UNANSWERED_FOR

_DEPARTURES_KEPT = timedelta(days=365)


def unanswered() -> QuerySet[Invitation]:
    """Those that can still be accepted, whether or not the old ones have been erased yet."""
    return Invitation.objects.filter(
        membership=None, created_at__gt=timezone.now() - UNANSWERED_FOR
    )


def erase_the_old() -> None:
    long_ago = timezone.now() - UNANSWERED_FOR
    Invitation.objects.filter(membership=None, created_at__lte=long_ago).delete()
    InvitationMail.objects.filter(asked_at__lte=long_ago).delete()
    JoinRequest.objects.filter(is_turned_away=False, asked_at__lte=long_ago).delete()
    Departure.objects.filter(at__lte=timezone.now() - _DEPARTURES_KEPT).delete()
