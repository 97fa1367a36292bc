"""Clubs, their people and their invitations as rows."""

from .clubs import Act, Club, ClubAnnouncement, JoinRequest, Membership, Role
from .invitations import Departure, Invitation, InvitationMail, MailRefusal

__all__ = [
    "Act",
    "Club",
    "ClubAnnouncement",
    "Departure",
    "Invitation",
    "InvitationMail",
    "JoinRequest",
    "MailRefusal",
    "Membership",
    "Role",
]
