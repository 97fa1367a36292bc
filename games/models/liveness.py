from django.conf import settings
from django.db import models

from .tables import Table


class Heartbeat(models.Model):
    """When a part of the portal last showed life. See `games.liveness.uptime`."""

    name = models.CharField(max_length=60, primary_key=True)
    beat_at = models.DateTimeField()
    uptime = models.FloatField(default=0)

    def __str__(self) -> str:
        return self.name


class Presence(models.Model):
    """An open socket at a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # The heartbeat of the web process that holds the socket.
    process = models.CharField(max_length=60, db_index=True)
    # What that process calls the socket.
    socket = models.UUIDField(null=True, unique=True)

    def __str__(self) -> str:
        return f"{self.user_id} at {self.table_id}"
