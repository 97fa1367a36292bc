from django.conf import settings
from django.db import models
from django.utils import timezone


class Notice(models.Model):
    """Stored as facts and worded when shown, so that it is read in the reader's language."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False
    )
    # Such as "tournament:7". A later notice about the same thing replaces this one.
    about = models.CharField(max_length=60)
    # Names the template that words it.
    kind = models.CharField(max_length=40)
    facts = models.JSONField(default=dict)
    # Whom it names. It shows their name of the day, and goes with their account.
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", null=True)
    link = models.CharField(max_length=200, blank=True)
    happened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "about"], name="one_notice_about_each_thing")
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.about})"

    @property
    def template_name(self) -> str:
        return f"notices/told/{self.kind}.html"
