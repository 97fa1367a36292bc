from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace


def rename_permissions(apps: Any, schema_editor: Any) -> None:
    """Or a group that was allowed to edit these texts no longer would be."""
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    permissions.filter(content_type__app_label="legal", codename__endswith="_notice").update(
        codename=Replace("codename", Value("_notice"), Value("_legaltext"))
    )


class Migration(migrations.Migration):
    dependencies = [("legal", "0001_initial"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [
        migrations.RenameModel("Notice", "LegalText"),
        migrations.RunPython(rename_permissions),
    ]
