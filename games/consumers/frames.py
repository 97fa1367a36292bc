"""Reading what a client sends on a table's socket. docs/protocol.md describes the frames."""

import json
import time
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from games.scala40.faults import IllegalMove
from games.table.refusals import Refused
from games.wording.refusals import explain

LARGEST_FRAME = 4096
FRAMES_PER_SECOND = 20
MOST_REFUSALS = 5000
LONGEST_ID = 100


class BadFrame(Exception):
    def __init__(self, message: str, code: str = "bad_message") -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Frame:
    fields: dict[str, Any]

    @classmethod
    def read(cls, text: str | None) -> "Frame":
        if text is None:
            raise BadFrame(gettext("A frame must be text, not binary."))
        if len(text.encode()) > LARGEST_FRAME:
            raise BadFrame(gettext("A frame may be 4 KiB at most."))
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise BadFrame(gettext("A frame must be a JSON object."))
        return cls(fields)

    @property
    def id(self) -> str | int | None:
        """The id to quote in the answer, if the frame has a usable one."""
        value = self.fields.get("id")
        if type(value) in (str, int) and 0 < len(str(value)) <= LONGEST_ID:
            return value if str(value).isprintable() else None
        return None

    def required_id(self) -> str:
        if self.id is None:
            message = gettext("“id” must be printable text of 1 to %(longest)d characters.")
            raise BadFrame(message % {"longest": LONGEST_ID})
        return str(self.id)

    def text(self, name: str, default: str | None = None) -> str:
        value = self.fields.get(name, default)
        # JSON can spell half a surrogate pair, which no database or hash accepts.
        if not isinstance(value, str) or any("\ud800" <= char <= "\udfff" for char in value):
            raise BadFrame(gettext("“%(field)s” must be text.") % {"field": name})
        return value

    def count(self, name: str) -> int:
        value = self.fields.get(name)
        if type(value) is not int or value < 0:
            raise BadFrame(gettext("“%(field)s” must be a whole number.") % {"field": name})
        return value


class RateLimit:
    """A bucket that holds one second's worth of frames."""

    def __init__(self) -> None:
        self._allowance = float(FRAMES_PER_SECOND)
        self._checked_at = time.monotonic()
        self._refused = 0

    @property
    def is_flooded(self) -> bool:
        """Frames that come faster than they can even be refused would pile up in memory."""
        return self._refused > MOST_REFUSALS

    def allows_another(self) -> bool:
        now = time.monotonic()
        earned = (now - self._checked_at) * FRAMES_PER_SECOND
        self._allowance, self._checked_at = min(FRAMES_PER_SECOND, self._allowance + earned), now
        if self._allowance == FRAMES_PER_SECOND:
            self._refused = 0
        if self._allowance < 1:
            self._refused += 1
            return False
        self._allowance -= 1
        return True


def error_frame(error: BadFrame | Refused | IllegalMove, frame: Frame | None) -> dict[str, Any]:
    if isinstance(error, BadFrame):
        code, message = error.code, str(error)
    else:
        code = error.reason if isinstance(error, Refused) else error.fault
        message = explain(error)
    return {"type": "error", "id": frame.id if frame else None, "code": code, "message": message}
