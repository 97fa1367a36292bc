"""The sockets of a club's page, for its members, and of an event's desk, for its organisers."""

from portal.clubs import access
from portal.clubs.models import Club
from portal.clubs.telling import club_group
from portal.realtime import lanes
from portal.realtime.live.consumers import AudienceConsumer
from tournaments.models import Tournament

from .readings.club_life import ClubLife
from .readings.desk import Desk


class ClubConsumer(AudienceConsumer[ClubLife]):
    @property
    def group(self) -> str:
        return club_group(int(self.route["pk"]))

    async def may_listen(self) -> bool:
        return await lanes.SOCKETS.run(self._is_inside)

    def _is_inside(self) -> bool:
        pk = int(self.route["pk"])
        return access.sees_inside(self.user, pk) and Club.objects.filter(pk=pk).exists()

    def read(self) -> ClubLife:
        return ClubLife(Club.objects.get(pk=self.route["pk"]))

    def fragments(self, reading: ClubLife) -> list[str]:
        return list(reading.parts_for(self.user).values())


class DeskConsumer(AudienceConsumer[Desk]):
    """It looks for itself, so that no move at any table has to tell it."""

    refreshed_within_seconds = 1.0

    @property
    def group(self) -> str:
        return f"desk.{self.route['pk']}"

    async def may_listen(self) -> bool:
        return await lanes.SOCKETS.run(self._organises)

    def _organises(self) -> bool:
        event = Tournament.objects.filter(pk=self.route["pk"], club__closed_at=None).first()
        return event is not None and access.organises(self.user, event.club_id)

    def read(self) -> Desk:
        return Desk(Tournament.objects.select_related("club", "league").get(pk=self.route["pk"]))

    def fragments(self, reading: Desk) -> list[str]:
        return list(reading.parts_for(self.user).values())
