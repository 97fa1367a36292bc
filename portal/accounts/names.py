"""What a player may be called, and when two spellings are one name."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial

import regex
from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, RegexValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 30
BOT_NAMES = ("Bot Asso", "Bot Re", "Bot Donna", "Bot Fante", "Bot Jolly", "Bot Sette", "Bot Dieci")
_OFFICES = (
    *("admin", "administrator", "amministratore", "staff", "gestione", "scala40", "bot"),
    *("moderator", "moderatore", "director", "direttore"),
)
# After case is dropped, a capital I is an i, so i must count as l too.
_ALIKE = str.maketrans("01i|-. ", "olll___")
# Unicode's own list of what is drawn as nothing. Some of it counts as letters: U+3164, for one.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Format}\p{Control}]")


def tidy(text: str) -> str:
    """As it reads on a screen, which is how a new name is stored."""
    visible = _INVISIBLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFKC", visible).strip()


def fold(text: str) -> str:
    """The same for a name, address or code however it was typed.

    Done here and not by the database, since SQLite knows the case of ASCII letters only.
    """
    # Every space goes, because a phone puts one after the full stop in "mario.rossi".
    return tidy("".join(tidy(text).casefold().split()))


def skeleton(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    letters = (c for c in unicodedata.normalize("NFKD", tidy(name)) if not unicodedata.combining(c))
    plain = "".join(map(_as_latin, letters)).casefold().translate(_ALIKE)
    return re.sub("_+", "_", plain).strip("_").replace("rn", "m").replace("vv", "w")


@cache
def _as_latin(letter: str) -> str:
    if letter.isascii():
        return letter
    twins = (
        twin["c"] for form in (letter, letter.upper()) for twin in confusables_data.get(form, ())
    )
    return next((twin for twin in twins if twin.isascii()), letter)


def _refuse_any_of(reserved: tuple[str, ...], name: str) -> None:
    if skeleton(name).replace("_", "") in (skeleton(each).replace("_", "") for each in reserved):
        raise ValidationError(gettext("That name could be taken for a bot’s or for staff’s."))


def refuse_a_title(name: str) -> None:
    _refuse_any_of((*BOT_NAMES, *_OFFICES), name)


# No spaces, which marks the names that the portal gives; no @, which marks an e-mail at sign-in.
OPERATOR_VALIDATORS: list[Callable[[str], None]] = [
    RegexValidator(r"\A[\w.-]*\Z", _("A name may hold letters, digits, and . - _ only.")),
    RegexValidator(r"[^\W_]", _("A name needs a letter or a digit.")),
    MaxLengthValidator(LONGEST_NAME),
    partial(_refuse_any_of, BOT_NAMES),
]
# Only whoever runs `createsuperuser` may be called "admin".
VALIDATORS: list[Callable[[str], None]] = [*OPERATOR_VALIDATORS, partial(_refuse_any_of, _OFFICES)]
