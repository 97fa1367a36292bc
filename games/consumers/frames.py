"""Reading what a client sends on a table's socket. docs/protocol.md describes the frames."""

import json
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from portal.refusals import Refusal

LARGEST_FRAME = 4096
LONGEST_ID = 100


class BadFrame(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("bad_message", message)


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
