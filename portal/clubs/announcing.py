"""What organisers say to the whole club."""

from django.db import transaction

from portal.accounts.models import User

from . import limits, telling
from .locking import locked, locked_while_open

ANNOUNCEMENTS_A_DAY = 10


@transaction.atomic
def post(club_id: int, text: str, *, by: User) -> None:
    club = locked_while_open(club_id)
    limits.check_not_muted(by)
    limits.check_daily_acts(club, "announced", ANNOUNCEMENTS_A_DAY)
    club.announcements.create(author=by, text=text)
    telling.log(club_id, by, "announced")
    link = f"{club.get_absolute_url()}#announcements"
    telling.notify_members(club, "club_announcement", "announcement", but=by, link=link)


@transaction.atomic
def remove(club_id: int, announcement_id: int, *, by: User | None) -> None:
    club = locked(club_id)
    latest = club.announcements.first()
    if club.announcements.filter(pk=announcement_id).delete()[0]:
        telling.log(club_id, by, "announcement_removed")
    if latest and latest.pk == announcement_id:
        telling.withdraw_notice(club, "announcement")
