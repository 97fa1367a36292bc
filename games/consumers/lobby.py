from games import groups
from games.listings import Lobby
from portal.realtime.live.consumers import AudienceConsumer


class LobbyConsumer(AudienceConsumer[Lobby]):
    group = groups.LOBBY

    def read(self) -> Lobby:
        return Lobby()

    def fragments(self, reading: Lobby) -> list[str]:
        return list(reading.lists_for(self.user).values())
