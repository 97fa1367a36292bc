import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

# From the seats, since the rating changes of a deleted opponent are gone.
OPPONENTS_SO_FAR = """
INSERT INTO games_rivalry (user_id, opponent_id, meetings_that_day)
SELECT DISTINCT rated.user_id, seat.user_id, 0
FROM games_ratingchange rated
JOIN games_seat seat ON seat.table_id = rated.table_id
WHERE seat.user_id <> rated.user_id AND seat.came
"""


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_format_2"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="chatmessage",
            name="is_removed",
            field=models.BooleanField(db_default=False, default=False, verbose_name="removed"),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("sit", "sit"),
                    ("leave", "leave"),
                    ("ready", "ready"),
                    ("step_out", "step_out"),
                    ("start", "start"),
                    ("move", "move"),
                    ("timeout", "timeout"),
                    ("return", "return"),
                    ("resign", "resign"),
                    ("forfeit", "forfeit"),
                    ("void", "void"),
                    ("last_deal", "last_deal"),
                    ("ruling", "ruling"),
                    ("rename", "rename"),
                ],
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_day", models.DateField(null=True)),
                ("meetings_that_day", models.PositiveSmallIntegerField(default=0)),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "opponent"), name="one_rivalry_each")
                ],
            },
        ),
        migrations.RunSQL(OPPONENTS_SO_FAR, migrations.RunSQL.noop),
    ]
