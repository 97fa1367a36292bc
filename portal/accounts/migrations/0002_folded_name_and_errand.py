from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelManagers(name="user", managers=[]),
        migrations.AddField(
            model_name="user",
            name="errand",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="folded_name",
            field=models.TextField(db_index=True, default="", editable=False),
            preserve_default=False,
        ),
    ]
