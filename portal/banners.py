"""What every page tells a player: their chips, and whatever is waiting for them."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.selectors import tables_of
from portal.accounts.models import User
from portal.accounts.requests import signed_in
from portal.fragments import FragmentConsumer
from portal.sockets import SIGNED_OUT
from portal.wallet.selectors import balance, top_up_due
from tournaments.selectors import check_ins_due


def context_processor(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that admin pages and visitors' pages make no query for it."""
    return {"notices": SimpleLazyObject(lambda: _notices(signed_in(request)))}


class NoticeConsumer(FragmentConsumer):
    template_name = "notices/_update.html"
    longest_pause = 30.0
    on_notices_changed = FragmentConsumer.on_page_changed

    async def connect(self) -> None:
        if self.user.is_authenticated:
            await super().connect()
        else:
            # A page that was cut off while its player was signed out learns of it now.
            await self.accept()
            await self.close(SIGNED_OUT)

    def context(self) -> dict[str, Any]:
        return {"notices": _notices(self.user)}


def _notices(user: User) -> dict[str, Any]:
    return {
        "chips": balance(user),
        "top_up": top_up_due(user),
        "my_tables": tables_of(user)[:3],
        "check_ins": check_ins_due(user),
    }
