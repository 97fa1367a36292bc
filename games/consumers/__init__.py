"""The sockets of tables, the lesson and the lobby, with their frames."""

from .lesson import LessonConsumer
from .lobby import LobbyConsumer
from .table import TableConsumer

__all__ = ["LessonConsumer", "LobbyConsumer", "TableConsumer"]
