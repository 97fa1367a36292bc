"""The sockets of tables, the lesson, exercises and the lobby, with their frames."""

from .lesson import LessonConsumer
from .lobby import LobbyConsumer
from .retry import RetryConsumer
from .table import TableConsumer

__all__ = ["LessonConsumer", "LobbyConsumer", "RetryConsumer", "TableConsumer"]
