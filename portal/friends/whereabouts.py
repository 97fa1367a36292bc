"""Which friends are here, playing or away."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F

from games.models import NO_CLOCK, Presence
from games.table.state import Status
from portal.accounts.models import User
from portal.attention.models import Attention

from .models import FriendSettings, Friendship

_IN_ORDER = HERE, PLAYING, AWAY, UNTOLD = "here", "playing", "away", "untold"


class Friend(NamedTuple):
    user: User
    whereabouts: str
    # Only a public table's.
    code_to_watch: str = ""


def friends_of(user_ids: Collection[int]) -> defaultdict[int, list[Friend]]:
    """Those who could play now come first."""
    rows = (
        list(Friendship.objects.filter(user__in=user_ids).prefetch_related("friend"))
        if user_ids
        else []
    )
    found = look_for_all({row.friend for row in rows}) if rows else {}
    friends = defaultdict(list)
    for row in rows:
        friends[row.user_id].append(found[row.friend_id])
    for own in friends.values():
        own.sort(key=lambda friend: (_IN_ORDER.index(friend.whereabouts), friend.user.folded_name))
    return friends


def look_for_all(people: set[User]) -> dict[int, Friend]:
    ids = [person.pk for person in people]
    private = FriendSettings.objects.filter(user__in=ids, shows_whereabouts=False)
    untold = set(private.values_list("user", flat=True))
    looking = set(Attention.objects.filter(user__in=ids).values_list("user", flat=True))
    at_own_match = Presence.objects.filter(
        user__in=ids,
        table__status=Status.PLAYING,
        table__seats__user=F("user"),
        table__seats__place=None,
    )
    # A match with no clock may lie open in a forgotten tab.
    playing = {
        pk: "" if is_private else code
        for pk, code, is_private, clock in at_own_match.values_list(
            "user", "table__code", "table__is_private", "table__clock"
        )
        if clock != NO_CLOCK or pk in looking
    }

    def look_for(person: User) -> Friend:
        if person.pk in untold:
            return Friend(person, UNTOLD)
        if person.pk in playing:
            return Friend(person, PLAYING, playing[person.pk])
        return Friend(person, HERE if person.pk in looking else AWAY)

    return {person.pk: look_for(person) for person in people}
