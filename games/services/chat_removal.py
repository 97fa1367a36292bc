"""Taking lines out of a table's chat. The rows stay, for staff who judge a report."""

from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet

from games import groups
from games.models import ChatMessage, Table
from portal.notices.services import tell
from portal.realtime.publish import publish


@transaction.atomic
def remove(lines: QuerySet[ChatMessage]) -> None:
    ids_by_table = defaultdict(list)
    for code, pk in lines.values_list("table__code", "pk"):
        ids_by_table[code].append(pk)
    lines.update(is_removed=True)
    for code, ids in ids_by_table.items():
        publish(groups.table(code), "chat_removed", ids=ids)


@transaction.atomic
def remove_and_tell_the_authors(table: Table, ids: list[int]) -> None:
    lines = table.chat.filter(pk__in=ids)
    authors = set(lines.values_list("user", flat=True))
    remove(lines)
    tell(authors, "chat_removed", about=f"chat:{table.pk}", link=table.get_absolute_url())
