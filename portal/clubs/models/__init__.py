"""Clubs, their people and their invitations as rows."""

from .clubs import Act, Club, ClubAnnouncement, JoinRequest, Membership, Role
from .invitations import Invitation, InvitationMail, MailRefusal

__all__ = [
    "Act",
    "Club",
    "ClubAnnouncement",
    "Invitation",
    "InvitationMail",
    "JoinRequest",
    "MailRefusal",
    "Membership",
    "Role",
]
