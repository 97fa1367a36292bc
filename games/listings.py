"""The lobby's two lists, as every viewer of the lobby and the home page sees them."""

from django.utils.safestring import SafeString

from portal.accounts.models import Visitor
from portal.realtime.live.audience import Audience
from portal.realtime.live.reading import Reading

from . import groups, selectors


class Lobby(Reading):
    def __init__(self) -> None:
        super().__init__()
        self._lists = {name: list(tables) for name, tables in selectors.lobby().items()}
        self._listed_at: dict[int | None, set[int]] = {}
        for table in (table for tables in self._lists.values() for table in tables):
            for seat in table.seats.all():
                if seat.place is None and not seat.left_by:
                    self._listed_at.setdefault(seat.user_id, set()).add(table.pk)

    @classmethod
    def for_a_page(cls) -> "Lobby":
        return Audience.reading_for_a_page(groups.LOBBY, cls)

    def lists_for(self, visitor: Visitor) -> dict[str, SafeString]:
        """The same for all visitors, and for all players but the few who sit at a listed table."""
        mine = frozenset(self._listed_at.get(visitor.pk, ()))
        # A visitor is asked for a name first, on the table's own page.
        own = {"my_table_ids": mine, "is_visitor": not visitor.is_authenticated}
        context, key = {**self._lists, **own}, tuple(own.values())
        return {name: self.render_once(f"games/_{name}.html", context, key) for name in self._lists}
