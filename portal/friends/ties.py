"""How people stand to each other, as the first of each pair may know it."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from portal.accounts.models import Block, User

from .models import FriendRequest, Friendship


class Tie(StrEnum):
    NONE = "none"
    FRIEND = "friend"
    ASKED_BY_ME = "asked_by_me"
    ASKING_ME = "asking_me"
    BLOCKED_BY_ME = "blocked_by_me"


class Acquaintance(NamedTuple):
    user: User
    tie: Tie


def between(user_ids: Collection[int], other_ids: Collection[int]) -> dict[tuple[int, int], Tie]:
    """A pair with no tie is left out."""
    requests = FriendRequest.objects.filter(is_withdrawn=False)
    sent = requests.filter(sender__in=user_ids, recipient__in=other_ids)
    received = requests.filter(recipient__in=user_ids, sender__in=other_ids, is_declined=False)
    friends = Friendship.objects.filter(user__in=user_ids, friend__in=other_ids)
    blocks = Block.objects.filter(user__in=user_ids, blocked__in=other_ids)
    return {
        **dict.fromkeys(sent.values_list("sender", "recipient"), Tie.ASKED_BY_ME),
        **dict.fromkeys(received.values_list("recipient", "sender"), Tie.ASKING_ME),
        **dict.fromkeys(friends.values_list("user", "friend"), Tie.FRIEND),
        **dict.fromkeys(blocks.values_list("user", "blocked"), Tie.BLOCKED_BY_ME),
    }


def to(user_id: int | None, others: Sequence[User]) -> list[Acquaintance]:
    ties = between([user_id], [other.pk for other in others]) if user_id and others else {}
    return [Acquaintance(other, ties.get((user_id or 0, other.pk), Tie.NONE)) for other in others]
