from django.conf import settings
from django.db import models


class Attention(models.Model):
    """This web process has a socket from a page that this person is looking at."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    # The name of its heartbeat.
    process = models.CharField(max_length=60, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "process"], name="attention_once_a_process")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.process}"
