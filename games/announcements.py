"""Who is told when a table changes. Messages carry a number, never a card."""

from django.dispatch import receiver

from games.table.state import Kind, TableState
from portal.publish import enqueue, publish, user_group

from . import groups, store, tasks


@receiver(store.table_changed)
def announce(before: TableState, after: TableState, **kwargs: object) -> None:
    code, is_new = after.setup.code, before.seq == 0
    if not is_new:
        publish(groups.table(code), "table.changed", seq=after.seq)
    if store.changes_the_listing(before, after):
        publish(groups.LOBBY)
        for person in {player.person for player in (*before.players, *after.players)}:
            if not person.is_bot:
                publish(user_group(person.id))
                if is_new and after.setup.arranged:
                    publish(groups.calls(person.id), "table.ready", code=code)
    due = store.due(after)
    # Bots and absent players are moved at once; the sweep is prompt enough for a clock.
    if due and (due.kind is Kind.MOVE or due.at <= after.changed_at):
        enqueue(tasks.act_if_due, code, delay=due.at - after.changed_at)
