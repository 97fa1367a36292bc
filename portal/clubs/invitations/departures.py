"""Those who are still on the secretary's list, and should not be invited from it again."""

from hashlib import sha256

from django.db.models import QuerySet

from portal.clubs.member_list.people import name_key
from portal.clubs.models import Departure, Invitation


def digest(name: str) -> str:
    return sha256(" ".join(name_key(name)).encode()).hexdigest()


def note(invitations: QuerySet[Invitation]) -> None:
    """Before they are erased."""
    for invitation in invitations:
        Departure.objects.create(club_id=invitation.club_id, name_digest=digest(invitation.name))
