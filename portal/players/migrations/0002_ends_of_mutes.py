from typing import Any

from django.db import migrations
from django.utils import timezone


def tell_when_the_running_mutes_end(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    mutes = apps.get_model("accounts", "Sanction").objects.using(database)
    for mute in mutes.filter(kind="mute", ends_at__gt=timezone.now()):
        apps.get_model("notices", "Notice").objects.using(database).get_or_create(
            user_id=mute.user_id,
            about="mute:end",
            defaults={"kind": "mute_over", "happened_at": mute.ends_at},
        )


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
        ("accounts", "0001_initial"),
        ("notices", "0001_initial"),
    ]

    operations = [migrations.RunPython(tell_when_the_running_mutes_end, migrations.RunPython.noop)]
