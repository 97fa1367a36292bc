"""Who is told when a table changes. Messages carry a number, never a card."""

from django.dispatch import receiver

from games.table.state import Kind, TableState
from portal.realtime.publish import enqueue, publish, user_group

from . import groups, tasks
from .storage import listing, store


@receiver(store.table_changed)
def announce(before: TableState, after: TableState, **kwargs: object) -> None:
    code = after.setup.code
    publish(groups.table(code), "table_changed", seq=after.seq)
    if listing.is_changed(before, after):
        publish(groups.LOBBY)
        for person in {player.person for player in (*before.players, *after.players)}:
            publish(user_group(person.id), "notices_changed")
            if before.seq == 0 and after.setup.arranged:
                publish(user_group(person.id), "table_ready", code=code)
    # Bots and absent players are moved at once; the sweep is prompt enough for a clock.
    due = store.due(after)
    if due and due.kind is Kind.MOVE:
        enqueue(tasks.move_bot, code, delay=due.at - after.changed_at)
    elif due and due.at <= after.changed_at:
        enqueue(tasks.keep_time, code)
