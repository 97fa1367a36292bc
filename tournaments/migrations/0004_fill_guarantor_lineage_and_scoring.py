from typing import Any

from django.db import migrations
from django.db.models import F


def fill(apps: Any, schema_editor: object) -> None:
    events = apps.get_model("tournaments", "Tournament").objects
    series = apps.get_model("tournaments", "Series").objects
    # Those that have started keep the scoring that their entrants were promised.
    events.filter(status="open").update(scoring=2)
    for rows in (series.all(), events.filter(ended_at=None)):
        rows.update(guarantor=F("director"))
    # Nothing recorded which sit-and-go reopened which, but a copy has these terms in common.
    sit_and_gos = events.filter(starts_at=None, lineage=None)
    shared = ("name", "director", "format", "max_players", "buy_in", "is_practice")
    for pk, *terms in list(sit_and_gos.filter(status="open").values_list("pk", *shared)):
        earlier = sit_and_gos.filter(pk__lt=pk, **dict(zip(shared, terms, strict=True)))
        earlier.exclude(status="open").update(lineage=pk)
        events.filter(pk=pk).update(lineage=pk)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_guarantor_lineage_and_scoring")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
