"""What every page tells a player: their chips, and whatever is waiting for them."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from games import notices as table_notices
from games.selectors import tables_awaiting
from portal.accounts.models import User
from portal.accounts.requests import signed_in
from portal.fragments import FragmentConsumer
from portal.notices.models import Notice
from portal.notices.services import mark_read
from portal.sockets import SIGNED_OUT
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
    on_notices_changed = FragmentConsumer.on_page_changed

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

    def context(self) -> dict[str, Any]:
        user, code = self.user, self._table
        notices = _on_the_site(user) if code is None else _at_a_table(user, code)
        # Nothing is published when a time merely comes, such as that of a check-in.
        waits = ((at - timezone.now()).total_seconds() for at in notices["changes_at"])
        self.longest_pause = max(0, min([_LONGEST_PAUSE_SECONDS, *waits]))
        return {"notices": notices}


def _on_the_site(user: User) -> dict[str, Any]:
    notices = _waiting_for(user)
    return notices | {
        "chips": balance(user),
        "top_up": top_up_due(user),
        "my_tables": notices["my_tables"][:_MOST_TABLES],
        "told": notices["told"][:_MOST_NOTICES],
    }


def _at_a_table(user: User, code: str) -> dict[str, Any]:
    notices, this_table = _waiting_for(user), table_notices.about(code)
    calling = [table for table in notices["my_tables"] if table.is_calling and table.code != code]
    told = [n for n in notices["told"] if (n.about, n.kind) != (this_table, "table_ended")]
    return notices | {"my_tables": calling[:1], "told": told[:1]}


def _waiting_for(user: User) -> dict[str, Any]:
    now, events = timezone.now(), check_ins_to_make(user)
    stored = list(Notice.objects.filter(user=user).order_by("-happened_at"))
    times: list[datetime | None] = [
        *(event.check_in_at for event in events),
        *(notice.happened_at for notice in stored),
    ]
    return {
        "check_ins": [event for event in events if event.is_checking_in],
        "my_tables": tables_awaiting(user),
        "told": [notice for notice in stored if notice.happened_at <= now],
        "changes_at": [at for at in times if at and at > now],
    }
