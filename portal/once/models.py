from datetime import timedelta

from django.db import models
from django.utils import timezone

_REMEMBERED_FOR = timedelta(minutes=10)
# No request works this long: its process died, or its database did, and the form may be sent again.
_ABANDONED_AFTER = timedelta(minutes=1)


class Submission(models.Model):
    """A form that was sent in the last few minutes, and where it led."""

    # A keyed hash of the address and the fields, which may hold a password.
    fingerprint = models.CharField(max_length=64, primary_key=True)
    # The CSRF cookie of the browser that sent it.
    browser = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    # Empty while the first request is still at work.
    location = models.TextField(blank=True)
    cookies = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.fingerprint

    @classmethod
    def forget_the_old(cls) -> None:
        now = timezone.now()
        abandoned = models.Q(location="", created_at__lt=now - _ABANDONED_AFTER)
        cls.objects.filter(abandoned | models.Q(created_at__lt=now - _REMEMBERED_FOR)).delete()
