from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from portal import environment
from portal.accounts.models import User
from portal.management.embedded_database import moved_marker, refuse_if_serving

_SOURCE = "embedded"


class Command(BaseCommand):
    help = "Copy everything from the embedded database into the empty one at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        source = environment.embedded_database(settings.DATA_DIR)
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if not source["NAME"].exists():
            raise CommandError(f"There is no database at {source['NAME']}.")
        refuse_if_serving(source["NAME"])
        connections.settings[_SOURCE] = connections.configure_settings({"default": source})[
            "default"
        ]
        for alias in ("default", _SOURCE):
            call_command("migrate", database=alias, interactive=False, verbosity=0)
        if User.objects.exists():
            raise CommandError("The PostgreSQL database has players already. Nothing was copied.")
        rows = _copy_everything()
        moved_marker().touch()
        call_command("audit", stdout=self.stdout)
        self.stdout.write(f"Copied {rows} rows. {source['NAME']} is still there.")


@transaction.atomic
def _copy_everything() -> int:
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        # Migrating has made permissions and groups, under other numbers than the source's.
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        rows = sum(_copy(model, cursor) for model in models)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _copy(model: type[Model], cursor: Any) -> int:
    """With COPY, not the ORM, which would stamp each row with today's date."""
    fields, quote, rows = model._meta.concrete_fields, connection.ops.quote_name, 0
    columns = ", ".join(quote(str(field.column)) for field in fields)
    values = model._base_manager.using(_SOURCE).values_list(*(field.attname for field in fields))
    with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
        for row in values.iterator():
            copy.write_row(
                [
                    field.get_db_prep_save(v, connection)
                    for field, v in zip(fields, row, strict=True)
                ]
            )
            rows += 1
    return rows
