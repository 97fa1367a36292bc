import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tables
import tournaments.models.events


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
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
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("knockout", "Knockout"),
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                        ],
                        default="knockout",
                        max_length=12,
                        verbose_name="format",
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(4),
                        ],
                        verbose_name="players at a table",
                    ),
                ),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="In a knockout.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2),
                        ],
                        verbose_name="going on from each table",
                    ),
                ),
                (
                    "swiss_rounds",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="In a Swiss.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "is_seeded",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise the draw and its byes go by lot.",
                        verbose_name="seed by rating",
                    ),
                ),
                (
                    "min_players",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="fewest players",
                    ),
                ),
                (
                    "max_players",
                    models.PositiveSmallIntegerField(
                        default=8,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                (
                    "registration_hours",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Entries open this long before the start. Leave empty to open them at once.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="hours of registration",
                    ),
                ),
                (
                    "check_in_minutes",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Entrants who do not confirm in this time before the start are refunded. 0 for none.",
                        validators=[django.core.validators.MaxValueValidator(120)],
                        verbose_name="minutes of check-in",
                    ),
                ),
                (
                    "entry_code",
                    models.CharField(
                        blank=True,
                        help_text="For a club: only those who know it can enter.",
                        max_length=30,
                        verbose_name="entry code",
                    ),
                ),
                (
                    "wait_seconds",
                    models.PositiveSmallIntegerField(
                        default=60,
                        help_text="Then it starts, and whoever is still missing two minutes later forfeits.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(900),
                        ],
                        verbose_name="seconds that a table waits",
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        help_text="After this, the deal in play is the last.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="minutes a round",
                    ),
                ),
                (
                    "break_seconds",
                    models.PositiveSmallIntegerField(
                        default=15, verbose_name="seconds between rounds"
                    ),
                ),
                (
                    "buy_in",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="buy-in",
                    ),
                ),
                (
                    "guarantee",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The house adds what the buy-ins fall short of.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="guaranteed pool",
                    ),
                ),
                (
                    "prize_split",
                    models.CharField(
                        choices=[
                            ("by_field", "More places for a larger field"),
                            ("winner", "The winner takes all"),
                            ("own", "My own percentages"),
                        ],
                        default="by_field",
                        max_length=10,
                        verbose_name="prizes",
                    ),
                ),
                (
                    "percentages",
                    models.CharField(
                        blank=True,
                        help_text="From first place down: 50 30 20.",
                        max_length=200,
                        verbose_name="percentages",
                    ),
                ),
                (
                    "is_practice",
                    models.BooleanField(
                        default=False,
                        help_text="A free sit-and-go that fills with bots and counts toward no ranking.",
                        verbose_name="practice",
                    ),
                ),
                ("weekdays", models.JSONField(default=list, verbose_name="days")),
                ("at", models.TimeField(verbose_name="start")),
                (
                    "zone",
                    models.CharField(
                        choices=tournaments.models.events._zones,
                        default="Europe/Rome",
                        max_length=60,
                        verbose_name="time zone",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                (
                    "planned_until",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "director",
                    models.ForeignKey(
                        blank=True,
                        limit_choices_to={"is_staff": True},
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="director",
                    ),
                ),
            ],
            options={
                "verbose_name": "recurring series",
                "verbose_name_plural": "recurring series",
            },
        ),
        migrations.CreateModel(
            name="Tournament",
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
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("knockout", "Knockout"),
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                        ],
                        default="knockout",
                        max_length=12,
                        verbose_name="format",
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(4),
                        ],
                        verbose_name="players at a table",
                    ),
                ),
                (
                    "advancing",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="In a knockout.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2),
                        ],
                        verbose_name="going on from each table",
                    ),
                ),
                (
                    "swiss_rounds",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="In a Swiss.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "is_seeded",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise the draw and its byes go by lot.",
                        verbose_name="seed by rating",
                    ),
                ),
                (
                    "min_players",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="fewest players",
                    ),
                ),
                (
                    "max_players",
                    models.PositiveSmallIntegerField(
                        default=8,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                (
                    "registration_hours",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Entries open this long before the start. Leave empty to open them at once.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="hours of registration",
                    ),
                ),
                (
                    "check_in_minutes",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Entrants who do not confirm in this time before the start are refunded. 0 for none.",
                        validators=[django.core.validators.MaxValueValidator(120)],
                        verbose_name="minutes of check-in",
                    ),
                ),
                (
                    "entry_code",
                    models.CharField(
                        blank=True,
                        help_text="For a club: only those who know it can enter.",
                        max_length=30,
                        verbose_name="entry code",
                    ),
                ),
                (
                    "wait_seconds",
                    models.PositiveSmallIntegerField(
                        default=60,
                        help_text="Then it starts, and whoever is still missing two minutes later forfeits.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(900),
                        ],
                        verbose_name="seconds that a table waits",
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        default=30,
                        help_text="After this, the deal in play is the last.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="minutes a round",
                    ),
                ),
                (
                    "break_seconds",
                    models.PositiveSmallIntegerField(
                        default=15, verbose_name="seconds between rounds"
                    ),
                ),
                (
                    "buy_in",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="buy-in",
                    ),
                ),
                (
                    "guarantee",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The house adds what the buy-ins fall short of.",
                        validators=[django.core.validators.MaxValueValidator(1000000)],
                        verbose_name="guaranteed pool",
                    ),
                ),
                (
                    "prize_split",
                    models.CharField(
                        choices=[
                            ("by_field", "More places for a larger field"),
                            ("winner", "The winner takes all"),
                            ("own", "My own percentages"),
                        ],
                        default="by_field",
                        max_length=10,
                        verbose_name="prizes",
                    ),
                ),
                (
                    "percentages",
                    models.CharField(
                        blank=True,
                        help_text="From first place down: 50 30 20.",
                        max_length=200,
                        verbose_name="percentages",
                    ),
                ),
                (
                    "is_practice",
                    models.BooleanField(
                        default=False,
                        help_text="A free sit-and-go that fills with bots and counts toward no ranking.",
                        verbose_name="practice",
                    ),
                ),
                (
                    "starts_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="Leave empty for a sit-and-go, which starts when full and then reopens.",
                        null=True,
                        verbose_name="start",
                    ),
                ),
                ("occurrence", models.DateField(editable=False, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open for entries"),
                            ("running", "running"),
                            ("finished", "finished"),
                            ("cancelled", "cancelled"),
                        ],
                        db_index=True,
                        default="open",
                        editable=False,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "cancellation",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("too_few", "Too few players entered."),
                            ("nobody_came", "Nobody came to play."),
                            ("outage", "The site was down when it should have started."),
                            ("staff", "Staff called it off."),
                        ],
                        editable=False,
                        max_length=12,
                    ),
                ),
                (
                    "is_paused",
                    models.BooleanField(default=False, editable=False, verbose_name="paused"),
                ),
                ("next_round_at", models.DateTimeField(editable=False, null=True)),
                ("settlements", models.PositiveSmallIntegerField(default=0, editable=False)),
                (
                    "seed",
                    models.CharField(
                        default=games.models.tables.new_seed, editable=False, max_length=64
                    ),
                ),
                (
                    "ended_at",
                    models.DateTimeField(
                        db_index=True, editable=False, null=True, verbose_name="ended"
                    ),
                ),
                (
                    "director",
                    models.ForeignKey(
                        blank=True,
                        limit_choices_to={"is_staff": True},
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="director",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tournaments.series",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "permissions": [("direct_any_tournament", "Can manage other directors' events")],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(verbose_name="round")),
                ("position", models.PositiveSmallIntegerField(verbose_name="number")),
                (
                    "table",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "pairing",
                "verbose_name_plural": "pairings",
                "ordering": ["round", "position"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="entered")),
                ("has_checked_in", models.BooleanField(default=False, verbose_name="checked in")),
                ("reminder_link", models.CharField(blank=True, max_length=300)),
                ("reminder_language", models.CharField(blank=True, max_length=10)),
                ("draw", models.PositiveSmallIntegerField(null=True)),
                (
                    "left_by",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("withdrew", "withdrew"),
                            ("no_shows", "absent twice"),
                            ("clash", "playing another tournament"),
                            ("disqualified", "disqualified"),
                        ],
                        max_length=12,
                        verbose_name="left by",
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True, verbose_name="place")),
                ("prize", models.PositiveBigIntegerField(default=0, verbose_name="prize")),
                ("season_points", models.PositiveSmallIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            (
                                "clash",
                                "You were still playing another tournament when this one started.",
                            ),
                            ("no_check_in", "You did not check in before the start."),
                            ("long_wait", "It did not fill within half an hour of your entry."),
                            ("staff", "Staff removed your entry."),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissals",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=500, verbose_name="text")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Booking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bookings",
                        to="tournaments.pairing",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "round"), name="one_booking_per_round")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(
                fields=("series", "occurrence"), name="one_event_per_occurrence"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "position"), name="a_round_is_seated_once"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("reminder_link", ""), _negated=True),
                fields=["tournament"],
                name="reminders_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "user"), name="one_entry_each"
            ),
        ),
    ]
