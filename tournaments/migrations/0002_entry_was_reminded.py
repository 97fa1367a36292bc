from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="was_reminded",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
