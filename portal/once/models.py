from django.db import models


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
