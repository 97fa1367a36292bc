"""What every page tells a player: their chips, and whatever is waiting for them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from games import groups
from games.models import Table
from games.selectors import tables_awaiting
from games.services import notices as table_notices
from games.services.calls import Call, call_from
from portal.accounts.models import User
from portal.accounts.requests import signed_in
from portal.notices.models import Notice
from portal.notices.services import mark_read
from portal.realtime.fragments import FragmentConsumer
from portal.realtime.hub import Message
from portal.realtime.sockets import SIGNED_OUT
from portal.wallet.selectors import balance, top_up_due
from tournaments.selectors import check_ins_to_make

_MOST_TABLES = 3
_MOST_NOTICES = 3
_LONGEST_PAUSE_SECONDS = 120.0


def context_processor(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that admin pages and visitors' pages make no query for it."""
    return {"notices": SimpleLazyObject(lambda: _on_the_site(signed_in(request)))}


@require_POST
def read_notice(request: HttpRequest, pk: int) -> HttpResponse:
    """A page's script asks this and stays where it is. Without one, the home page follows."""
    mark_read(user_id=request.user.pk or 0, notice_id=pk)
    return redirect("home")


class NoticeConsumer(FragmentConsumer):
    """With `?table=CODE`, or `?table=` for the lesson, the few that are worth covering the felt."""

    template_name = "notices/_update.html"
    on_notices_changed = on_presence_changed = FragmentConsumer.on_page_changed
    _calls: Sequence[Call] = ()

    async def connect(self) -> None:
        self._table = QueryDict(self.scope["query_string"]).get("table")
        if self._table is not None:
            self.template_name = "notices/_at_table.html"
        if self.user.is_authenticated:
            await super().connect()
        else:
            # A page that was cut off while its player was signed out learns of it now.
            await self.accept()
            await self.close(SIGNED_OUT)

    def listens_to(self) -> list[str]:
        return [groups.table(call.table.code) for call in self._calls]

    async def fragments(self, since: float) -> list[str]:
        fragments = await super().fragments(since)
        if self.listen_afresh():
            # The table may have moved on while nobody here was listening.
            await self.on_page_changed(None)
        return fragments

    async def on_table_changed(self, message: Message) -> None:
        if not all(call.is_there for call in self._calls):
            await self.on_page_changed(message)

    def context(self) -> dict[str, Any]:
        user, code = self.user, self._table
        notices = _on_the_site(user) if code is None else _at_a_table(user, code)
        self._calls = notices["calls"]
        # Nothing is published when a time merely comes, such as that of a check-in.
        waits = ((at - timezone.now()).total_seconds() for at in notices["changes_at"])
        self.longest_pause = max(0, min([_LONGEST_PAUSE_SECONDS, *waits]))
        return {"notices": notices}


def _on_the_site(user: User) -> dict[str, Any]:
    notices = _waiting_for(user)
    return notices | {
        "chips": balance(user),
        "top_up": top_up_due(user),
        "calls": [call_from(table, user.pk) for table in tables_awaiting(user)[:_MOST_TABLES]],
        "told": notices["told"][:_MOST_NOTICES],
    }


def _at_a_table(user: User, code: str) -> dict[str, Any]:
    notices = _waiting_for(user)
    calling = tables_awaiting(user).filter(Q(is_calling=True)).exclude(code=code)
    told = [notice for notice in notices["told"] if not _is_on_the_result(notice, code)]
    return notices | {
        "calls": [call_from(table, user.pk) for table in calling[:1]],
        "told": told[:1],
    }


def _is_on_the_result(notice: Notice, code: str) -> bool:
    if notice.kind == "event_prize_paid":
        return Table.objects.filter(code=code, return_path=notice.link).exists()
    return (notice.about, notice.kind) == (table_notices.about(code), "table_ended")


def _waiting_for(user: User) -> dict[str, Any]:
    now, events = timezone.now(), check_ins_to_make(user)
    stored = list(Notice.objects.filter(user=user).order_by("-happened_at"))
    times: list[datetime | None] = [
        *(event.check_in_at for event in events),
        *(notice.happened_at for notice in stored),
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
