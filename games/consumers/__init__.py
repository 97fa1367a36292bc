from .lesson import LessonConsumer
from .pages import LobbyConsumer, NoticeConsumer
from .table import TableConsumer

__all__ = ["LessonConsumer", "LobbyConsumer", "NoticeConsumer", "TableConsumer"]
