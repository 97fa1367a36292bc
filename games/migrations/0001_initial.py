import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("name", models.CharField(max_length=60, primary_key=True, serialize=False)),
                ("beat_at", models.DateTimeField()),
                ("uptime", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Queue",
            fields=[
                ("game", models.CharField(max_length=120, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("value", models.IntegerField(db_index=True)),
                ("matches", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("deals", "By deals"), ("points", "By points")],
                        default="deals",
                        max_length=10,
                        verbose_name="match",
                    ),
                ),
                (
                    "target",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="The number of deals, or the limit of points: 101 or 151.",
                        verbose_name="deals or points",
                    ),
                ),
                (
                    "clock",
                    models.CharField(
                        choices=[
                            ("fast", "Fast: 20 s a turn, 30 s in the bank"),
                            ("normal", "Normal: 45 s a turn, 60 s in the bank"),
                            ("slow", "Slow: 90 s a turn, 120 s in the bank"),
                        ],
                        default="normal",
                        max_length=10,
                        verbose_name="clock",
                    ),
                ),
                (
                    "house_rules",
                    models.JSONField(blank=True, default=list, verbose_name="house rules"),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.tables.new_code,
                        max_length=20,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("format_version", models.PositiveSmallIntegerField(default=1)),
                ("seed", models.CharField(max_length=64)),
                ("commitment", models.CharField(max_length=64, verbose_name="commitment")),
                ("size", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("turn_seconds", models.PositiveSmallIntegerField()),
                ("bank_seconds", models.PositiveSmallIntegerField()),
                ("waits_until", models.FloatField()),
                (
                    "bot_level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("expert", "Expert")],
                        default="medium",
                        max_length=10,
                        verbose_name="the computer’s strength",
                    ),
                ),
                ("last_deal_at", models.FloatField(null=True)),
                ("may_be_rated", models.BooleanField(default=True)),
                ("is_private", models.BooleanField(default=False, verbose_name="private")),
                (
                    "is_arranged",
                    models.BooleanField(default=False, verbose_name="tournament table"),
                ),
                ("title", models.CharField(blank=True, max_length=120, verbose_name="title")),
                ("return_path", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("playing", "playing"),
                            ("finished", "finished"),
                        ],
                        default="waiting",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("is_void", models.BooleanField(default=False, verbose_name="void")),
                ("seq", models.PositiveIntegerField(default=0)),
                ("due_at", models.FloatField(null=True)),
                ("finished_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "queue",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="games.queue",
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rematches",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
                "permissions": [("abort_table", "Can abort a table")],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(verbose_name="seat")),
                ("place", models.PositiveSmallIntegerField(null=True, verbose_name="place")),
                ("points", models.PositiveIntegerField(default=0, verbose_name="points paid")),
                (
                    "deals_won",
                    models.PositiveSmallIntegerField(default=0, verbose_name="deals won"),
                ),
                ("deals_played", models.PositiveSmallIntegerField(default=0)),
                ("came", models.BooleanField(default=False, verbose_name="came")),
                ("left_by", models.CharField(blank=True, max_length=10, verbose_name="left by")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_changes",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("process", models.CharField(db_index=True, max_length=60)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField(verbose_name="number")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("sit", "sit"),
                            ("leave", "leave"),
                            ("ready", "ready"),
                            ("start", "start"),
                            ("move", "move"),
                            ("timeout", "timeout"),
                            ("return", "return"),
                            ("resign", "resign"),
                            ("forfeit", "forfeit"),
                            ("void", "void"),
                            ("last_deal", "last_deal"),
                            ("ruling", "ruling"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("text", models.TextField(blank=True, verbose_name="text")),
                ("move_id", models.CharField(blank=True, max_length=100)),
                ("uptime", models.FloatField()),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "move log",
                "ordering": ["seq"],
            },
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200, verbose_name="text")),
                ("is_phrase", models.BooleanField(default=False)),
                ("is_from_watcher", models.BooleanField(verbose_name="from a spectator")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chat_messages",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "chat message",
                "verbose_name_plural": "chat messages",
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tables_due"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "-id"], name="tables_by_status"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("table", "user"), name="a_match_is_rated_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(fields=("table", "seq"), name="one_entry_per_seq"),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("move_id", ""), _negated=True),
                fields=("table", "user", "move_id"),
                name="one_move_per_id",
            ),
        ),
        migrations.AddIndex(
            model_name="chatmessage",
            index=models.Index(fields=["user", "created_at"], name="chat_by_user"),
        ),
    ]
