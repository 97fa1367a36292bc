"""What every page tells a player: their chips, and whatever is waiting for them.

It is read for many players at a time, since a round's start changes it for all of them.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from games.models import Table
from games.models.tables import time_of_the_call
from games.services import notices as table_notices
from games.services.calls import Call, calls_for
from portal.accounts.models import User
from portal.accounts.requests import signed_in
from portal.notices.models import Notice
from portal.notices.services import mark_read
from portal.wallet.selectors import RUN_OUT_BELOW, balances, top_up_due
from tournaments.models import Tournament
from tournaments.selectors import check_ins_to_make

_MOST_TABLES = 3
_MOST_NOTICES = 3


class Reader(NamedTuple):
    user: User
    # The code of the table that they are at, or "" in the lesson. There, they get only the few
    # banners that are worth covering the felt.
    table: str | None = None
    # The home page also lists all their tables.
    is_at_home: bool = False


def context_processor(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that admin pages and visitors' pages make no query for it."""

    def read() -> dict[str, Any]:
        reader = Reader(signed_in(request), is_at_home=request.path == reverse("home"))
        return banners_for([reader])[reader]

    return {"notices": SimpleLazyObject(read)}


@require_POST
def read_notice(request: HttpRequest, pk: int) -> HttpResponse:
    """A page's script asks this and stays where it is. Without one, the home page follows."""
    mark_read(user_id=request.user.pk or 0, notice_id=pk)
    return redirect("home")


def banners_for(readers: Collection[Reader]) -> dict[Reader, dict[str, Any]]:
    user_ids = {reader.user.pk for reader in readers}
    stored = defaultdict(list)
    for notice in Notice.objects.filter(user__in=user_ids).order_by("-happened_at"):
        stored[notice.user_id].append(notice)
    check_ins = check_ins_to_make(user_ids)
    calls = calls_for([(reader.user.pk, reader.table) for reader in readers])
    chips = balances([reader.user.pk for reader in readers if reader.table is None])

    banners = {}
    for reader in readers:
        user, code, is_at_home = reader
        found = banners[reader] = _waiting(check_ins[user.pk], stored[user.pk], calls[user.pk])
        if code is None:
            found["chips"] = chips.get(user.pk, 0)
            has_run_out = user.has_account and found["chips"] < RUN_OUT_BELOW
            found["top_up"] = top_up_due(user) if has_run_out else 0
            found["tables"] = calls[user.pk]
            found["calls"] = _worth_a_banner(calls[user.pk], is_at_home)
            found["practice"] = next(filter(_is_practice_left_waiting, calls[user.pk]), None)
            found["home"] = _by_what_is_awaited(calls[user.pk]) if is_at_home else None
            found["told"] = found["told"][:_MOST_NOTICES]
        else:
            found["calls"] = [c for c in calls[user.pk] if c.is_calling and c.code != code][:1]
            found["tables"] = found["calls"]
            found["told"] = [n for n in found["told"] if not _is_on_the_result(n, code)][:1]
    return banners


def _worth_a_banner(calls: list[Call], is_at_home: bool) -> list[Call]:
    shown = [call for call in calls if not call.can_wait and (call.is_timed or not is_at_home)]
    return shown[:_MOST_TABLES]


def _is_practice_left_waiting(call: Call) -> bool:
    return call.is_against_the_computer and not (call.is_timed or call.is_waiting)


def _by_what_is_awaited(calls: list[Call]) -> dict[str, list[Call]]:
    playing = [call for call in calls if not call.is_waiting]
    return {
        "my_turn": [call for call in playing if call.is_my_turn],
        "their_turn": [call for call in playing if not call.is_my_turn],
        "invitations": [call for call in calls if call.is_waiting and call.can_wait],
    }


def _is_on_the_result(notice: Notice, code: str) -> bool:
    if notice.kind == "event_prize_paid":
        return Table.objects.filter(code=code, return_path=notice.link).exists()
    return (notice.about, notice.kind) == (table_notices.about(code), "table_ended")


def _waiting(events: list[Tournament], stored: list[Notice], calls: list[Call]) -> dict[str, Any]:
    now = timezone.now()
    times = [
        *(event.check_in_at for event in events),
        *(notice.happened_at for notice in stored),
        *(time_of_the_call(call.meets_at) for call in calls if call.meets_at),
    ]
    return {
        "check_ins": [
            (event, (event.starts_at - now).total_seconds())
            for event in events
            if event.starts_at and event.is_checking_in
        ],
        "told": [notice for notice in stored if notice.happened_at <= now],
        "changes_at": [at for at in times if at and at > now],
    }
