"""A person's part in clubs: handing it over, and erasing it."""

from typing import Any

from django.db.models import F, Q, QuerySet

from portal.accounts.models import User

from . import joining, owning
from .locking import locked
from .models import Act, ClubAnnouncement, Invitation, InvitationMail


def export(user: User) -> dict[str, QuerySet[Any, Any]]:
    club = {"name": F("club__name")}
    return {
        # Without the listed address, since whoever had the slip may not be its owner.
        "clubs": user.memberships.values("role", "since", listed_as=F("invitation__name"), **club),
        "club_requests": user.club_requests.values("asked_at", "is_turned_away", **club),
        "club_announcements": ClubAnnouncement.objects.filter(author=user).values(
            "text", "created_at", **club
        ),
        "club_acts": Act.objects.filter(actor=user).values("kind", "text", "at", **club),
        "club_decisions_about_me": Act.objects.filter(person=user).values("kind", "at", **club),
        "invitations_mailed": InvitationMail.objects.filter(sender=user).values("asked_at", **club),
    }


def erase(user: User) -> None:
    for club_id in user.memberships.order_by("club").values_list("club", flat=True):
        if (membership := locked(club_id).memberships.get(user=user)).owns:
            owning.pass_on(club_id)
        joining.end(membership)
    for club_id in user.club_requests.values_list("club", flat=True):
        joining.leave(club_id, user)
    user.club_requests.all().delete()
    Invitation.objects.filter(supplier=user).update(supplier=None)
    ClubAnnouncement.objects.filter(author=user).delete()
    Act.objects.filter(Q(actor=user) | Q(person=user)).update(text="")
    for mail in InvitationMail.objects.filter(sender=user, due_at__isnull=False):
        mail.club.invitations.filter(pk=mail.invitation_id or 0).update(mail="")
    InvitationMail.objects.filter(sender=user).delete()
