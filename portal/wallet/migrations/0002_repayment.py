from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="reason",
            field=models.CharField(
                choices=[
                    ("welcome", "welcome chips"),
                    ("buy_in", "buy-in"),
                    ("refund", "refund"),
                    ("prize", "prize"),
                    ("top_up", "daily top-up"),
                    ("guarantee", "guaranteed pool"),
                    ("reversal", "prize taken back after a correction"),
                    ("cover", "covered by the house"),
                    ("repayment", "repaid to the house after a correction"),
                    ("adjustment", "adjustment by staff"),
                ],
                max_length=20,
                verbose_name="reason",
            ),
        ),
    ]
