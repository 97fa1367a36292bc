import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=80, unique=True, verbose_name="key")),
                (
                    "kind",
                    models.CharField(
                        choices=[("house", "house"), ("player", "player"), ("pool", "prize pool")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("balance", models.BigIntegerField(default=0, verbose_name="balance")),
                (
                    "owner",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "chip account",
                "verbose_name_plural": "chip accounts",
            },
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=120, unique=True, verbose_name="key")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "welcome chips"),
                            ("buy_in", "buy-in"),
                            ("refund", "refund"),
                            ("prize", "prize"),
                            ("top_up", "daily top-up"),
                            ("guarantee", "guaranteed pool"),
                            ("reversal", "prize taken back after a correction"),
                            ("cover", "covered by the house"),
                            ("adjustment", "adjustment by staff"),
                        ],
                        max_length=20,
                        verbose_name="reason",
                    ),
                ),
                ("amount", models.PositiveBigIntegerField(verbose_name="chips")),
                ("memo", models.CharField(blank=True, max_length=200, verbose_name="for")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sent",
                        to="wallet.account",
                        verbose_name="from",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="received",
                        to="wallet.account",
                        verbose_name="to",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "transfers",
            },
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0), ("kind", "house"), _connector="OR"),
                name="only_the_house_goes_negative",
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0)), name="a_transfer_moves_chips"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("source", models.F("target")), _negated=True),
                name="a_transfer_has_two_sides",
            ),
        ),
    ]
