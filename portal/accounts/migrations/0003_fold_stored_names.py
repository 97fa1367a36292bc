from typing import Any

from django.db import migrations

from portal.accounts.names import fold, skeleton


def fold_names_and_addresses(apps: Any, schema_editor: Any) -> None:
    """Names keep their spelling, so two that fold together both stay."""
    database = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(database)
    for pk, name, email in list(users.values_list("pk", "username", "email")):
        users.filter(pk=pk).update(
            folded_name=fold(name), name_skeleton=skeleton(name), email=fold(email)
        )
    addresses = apps.get_model("account", "EmailAddress").objects.using(database)
    for pk, email in list(addresses.values_list("pk", "email")):
        if fold(email) != email and not addresses.filter(email=fold(email)).exists():
            addresses.filter(pk=pk).update(email=fold(email))


class Migration(migrations.Migration):
    # Apart from the new columns: PostgreSQL cannot index a table in the transaction that fills it.
    dependencies = [
        ("accounts", "0002_folded_name_and_errand"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(fold_names_and_addresses, migrations.RunPython.noop)]
