"""The requests and challenges that wait for someone's answer. Each is read for many at a time."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Prefetch
from django.utils import timezone

from games.models import Seat
from games.table.state import Status
from portal.accounts.models import Block

from .models import Challenge, FriendRequest


def open_requests(user_ids: Collection[int]) -> list[FriendRequest]:
    is_blocked = Exists(
        Block.objects.filter(user=OuterRef("recipient"), blocked=OuterRef("sender"))
    )
    unanswered = FriendRequest.objects.filter(
        ~is_blocked, recipient__in=user_ids, is_withdrawn=False, is_declined=False
    )
    in_good_standing = unanswered.exclude(sender__banned_until__gt=timezone.now())
    return list(in_good_standing.select_related("sender").order_by("-asked_at"))


def open_challenges(user_ids: Collection[int]) -> list[Challenge]:
    """Those that can still be accepted, and that no block stands in the way of."""
    unanswered = Challenge.objects.filter(
        invited__in=user_ids, answer="", table__status=Status.WAITING
    )
    # Every page asks, and nearly always there is none.
    if not unanswered.exists():
        return []
    seats = Prefetch("table__seats", Seat.objects.select_related("user"))
    found = unanswered.select_related("challenger", "invited", "table").prefetch_related(
        seats, "table__challenges__invited"
    )
    challenges = list(found.defer("table__seed").order_by("-pk"))
    people = {*user_ids, *(seat.user_id for c in challenges for seat in c.table.seats.all())}
    blocks = Block.objects.filter(user__in=people, blocked__in=people)
    apart = set(map(frozenset, blocks.values_list("user", "blocked")))
    return [challenge for challenge in challenges if _stands(challenge, apart)]


def sent_by(user_ids: Collection[int]) -> list[Challenge]:
    """To tables that are waiting, for people who have not come."""
    sent = Challenge.objects.filter(
        challenger__in=user_ids,
        answer__in=["", Challenge.Answer.DECLINED],
        table__status=Status.WAITING,
    )
    return list(sent.select_related("invited", "table").defer("table__seed").order_by("pk"))


def _stands(challenge: Challenge, apart: set[frozenset[int]]) -> bool:
    seated = [seat.user_id for seat in challenge.table.seats.all()]
    return (
        challenge.challenger_id in seated
        and challenge.invited_id not in seated
        and not challenge.challenger.is_banned
        and len(seated) < challenge.table.size
        and not any(frozenset((pk, challenge.invited_id)) in apart for pk in seated)
    )
