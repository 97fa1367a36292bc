from .lesson import LessonConsumer
from .lobby import LobbyConsumer
from .table import TableConsumer

__all__ = ["LessonConsumer", "LobbyConsumer", "TableConsumer"]
