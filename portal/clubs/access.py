"""Who may see what is a club's own, and who may act for it."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from portal.accounts.models import User, Visitor
from portal.refusals import Refusal

from .models import Club, Invitation, Membership, Role


def membership_of(visitor: Visitor, club_id: int | None) -> Membership | None:
    if not (visitor.pk and club_id):
        return None
    return Membership.objects.filter(club=club_id, user=visitor.pk).first()


def organises(visitor: Visitor, club_id: int | None) -> bool:
    membership = membership_of(visitor, club_id)
    return membership is not None and membership.organises


def sees_inside(visitor: Visitor, club_id: int | None) -> bool:
    """Members do, and the staff who moderate clubs."""
    return membership_of(visitor, club_id) is not None or moderates(visitor)


def moderates(visitor: Visitor) -> bool:
    return visitor.is_staff and visitor.has_perm("clubs.view_club")


def not_hidden_from(visitor: Visitor, event: str = "") -> Q:
    """For a list of events, or of rows that reach theirs by `event`, such as “tournament__”."""
    own = Membership.objects.filter(user=visitor.pk or 0).values("club")
    return Q(**{f"{event}is_members_only": False}) | Q(**{f"{event}club__in": own})


def check_is_member(user: User, club_id: int) -> None:
    if not Membership.objects.filter(club=club_id, user=user, club__closed_at=None).exists():
        raise Refusal("members_only", gettext("This is for the club’s members only."))


def organisers_of(club: Club) -> QuerySet[Membership]:
    return club.memberships.exclude(role=Role.MEMBER)


def listed_names(club_id: int) -> dict[int, str]:
    """By user's id: what members were called on the list from which they were invited."""
    accepted = Invitation.objects.filter(club=club_id, membership__isnull=False)
    return dict(accepted.values_list("membership__user", "name"))
