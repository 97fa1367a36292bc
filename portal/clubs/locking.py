"""Whatever changes a club holds its row, so its limits hold and nothing slips into a closed one."""

from django.utils.translation import gettext

from portal.refusals import Refusal

from .models import Club


def locked(club_id: int) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def locked_while_open(club_id: int) -> Club:
    if (club := locked(club_id)).closed_at:
        raise Refusal("club_closed", gettext("This club has been closed."))
    return club
