"""Django's sessions, which here also remember when the row that they read runs out."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db


# Its name salts the signature of every stored session, so it must stay that of Django's own.
class SessionStore(db.SessionStore):
    stored_until: datetime | None = None

    def _get_session_from_db(self) -> Any:
        row = super()._get_session_from_db()  # type: ignore[misc]
        self.stored_until = row and row.expire_date
        return row
