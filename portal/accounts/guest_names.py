"""A guest's name is as they write it, with a mark that no account's name can have.

The mark is part of the stored name, so that no page, frame, record or log can leave it out. Its
number makes the name unique. Pages put it in the reader's language.
"""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from .names import refuse_a_title, tidy

LONGEST = 40

_MARK = re.compile(r" ?\(ospite (\d{1,18})\)\Z")
# Accents that are typed for an apostrophe. `tidy` would turn the first into a space and a mark.
_APOSTROPHES = str.maketrans("\N{ACUTE ACCENT}`", "''")


def marked(name: str, user_id: int) -> str:
    return f"{name} (ospite {user_id})".lstrip()


def unmarked(username: str) -> str:
    """Empty for a guest who has given no name."""
    return _MARK.sub("", username)


def number_in(username: str) -> int | None:
    return int(mark[1]) if (mark := _MARK.search(username)) else None


def shown(username: str) -> str:
    """Anyone's name, with a guest's mark in the reader's language."""
    if not (mark := _MARK.search(username)):
        return username
    if name := unmarked(username):
        return gettext("%(name)s (guest)") % {"name": name}
    return gettext("Guest %(number)s") % {"number": mark[1]}


def as_written(text: str) -> str:
    return " ".join(tidy(text.translate(_APOSTROPHES)).split())


def validate(name: str) -> None:
    if not any(map(str.isalnum, name)):
        raise ValidationError(gettext("A name needs a letter or a digit."))
    # The name is part of an address.
    if "/" in name:
        raise ValidationError(gettext("A name cannot hold a slash."))
    refuse_a_title(name)
