"""Live parts of ordinary pages."""

from typing import Any

from games import groups, selectors
from portal.fragments import FragmentConsumer
from portal.sockets import SIGNED_OUT


class LobbyConsumer(FragmentConsumer):
    template_name = "games/_lobby.html"
    shortest_pause = 1.0

    def listens_to(self) -> list[str]:
        return [groups.LOBBY]

    def context(self) -> dict[str, Any]:
        return selectors.lobby(self.user)


class NoticeConsumer(FragmentConsumer):
    """A player's chips and the tables that wait for them, on every page."""

    template_name = "games/_notices_update.html"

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
        return {"notices": selectors.notices(self.user)}
