"""Asking, accepting and parting. Someone who is blocked sees only a request with no answer."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.notices.services import refresh_pages, take_back, tell
from portal.refusals import Refusal

from .locking import lock
from .models import FriendRequest, FriendSettings, Friendship, new_link_key

MOST_FRIENDS = 200
REQUESTS_A_DAY = 20
# For this long, asking the same person again brings back the old request, with its answer.
_NO_LASTS = timedelta(days=30)


@transaction.atomic
def ask(*, user: User, other: User) -> None:
    """Or accept, if the other has asked already."""
    lock(user, other)
    if _are_friends(user, other):
        return
    _check_may_befriend(user, other)
    if user.requests_received.filter(sender=other, is_withdrawn=False).exists():
        _make_friends(asker=other, accepter=user)
    else:
        _send_request(user, other)


@transaction.atomic
def accept_link(*, user: User, owner: User) -> None:
    """Sending the link was its owner's asking."""
    lock(user, owner)
    if _are_friends(user, owner):
        return
    _check_may_befriend(user, owner)
    if not owner.has_blocked(user):
        _make_friends(asker=owner, accepter=user)


@transaction.atomic
def drop_request(*, user: User, other: User) -> None:
    """Decline theirs, or withdraw one's own."""
    user.requests_received.filter(sender=other).update(is_declined=True)
    user.requests_sent.filter(recipient=other).update(is_withdrawn=True)
    refresh_pages([user.pk, other.pk])


@transaction.atomic
def part(*, user: User, other: User) -> None:
    """The other is not told."""
    lock(user, other)
    Friendship.objects.filter(Q(user=user, friend=other) | Q(user=other, friend=user)).delete()
    take_back([user.pk], about=_about(other))
    take_back([other.pk], about=_about(user))
    refresh_pages([user.pk, other.pk])


def settings_of(user: User) -> FriendSettings:
    return FriendSettings.objects.get_or_create(user=user)[0]


def renew_link(user: User) -> None:
    FriendSettings.objects.filter(user=user).update(link_key=new_link_key())


def _check_may_befriend(user: User, other: User) -> None:
    if other == user:
        raise Refusal("oneself", gettext("This is you. Send the link to someone else."))
    if user.is_guest or other.is_guest:
        raise Refusal("needs_account", gettext("To be friends, you both need an account."))
    refuse_if_blocking(user, other)
    if user.friendships.count() >= MOST_FRIENDS:
        message = gettext("You have %(most)d friends, which is the most. Remove one first.")
        raise Refusal("too_many_friends", message % {"most": MOST_FRIENDS})


def refuse_if_blocking(user: User, other: User) -> None:
    if user.has_blocked(other):
        message = gettext("You have blocked %(name)s. You can unblock them under Settings.")
        raise Refusal("blocking", message % {"name": other.shown_name})


def _send_request(user: User, other: User) -> None:
    now = timezone.now()
    recent = user.requests_sent.filter(recipient=other, asked_at__gt=now - _NO_LASTS)
    if not recent.update(is_withdrawn=False):
        if user.requests_sent.filter(asked_at__gt=now - timedelta(days=1)).count() >= (
            REQUESTS_A_DAY
        ):
            message = gettext("You can send %(most)d friend requests a day. Try again tomorrow.")
            raise Refusal("rate_limited", message % {"most": REQUESTS_A_DAY})
        user.requests_sent.filter(recipient=other).delete()
        user.requests_sent.create(recipient=other)
    refresh_pages([user.pk, other.pk])


def _make_friends(*, asker: User, accepter: User) -> None:
    if asker.friendships.count() >= MOST_FRIENDS:
        message = gettext("%(name)s has no room for more friends.")
        raise Refusal("too_many_friends", message % {"name": asker.shown_name})
    pair = [asker, accepter]
    FriendRequest.objects.filter(sender__in=pair, recipient__in=pair).delete()
    Friendship.objects.bulk_create(
        [Friendship(user=asker, friend=accepter), Friendship(user=accepter, friend=asker)]
    )
    tell([asker.pk], "new_friend", about=_about(accepter), person_id=accepter.pk)
    refresh_pages([accepter.pk])


def _are_friends(user: User, other: User) -> bool:
    return user.friendships.filter(friend=other).exists()


def _about(friend: User) -> str:
    return f"friend:{friend.pk}"
