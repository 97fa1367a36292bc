from typing import Any

from games import groups, selectors
from portal.realtime.fragments import FragmentConsumer


class LobbyConsumer(FragmentConsumer):
    template_name = "games/_lobby.html"
    shortest_pause = 1.0

    def listens_to(self) -> list[str]:
        return [groups.LOBBY]

    def context(self) -> dict[str, Any]:
        return selectors.lobby(self.user)
