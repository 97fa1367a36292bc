"""What a player may be called."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, RegexValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

BOT_NAMES = ("Bot Asso", "Bot Re", "Bot Donna", "Bot Fante", "Bot Jolly", "Bot Sette", "Bot Dieci")
_OFFICES = (
    *("admin", "administrator", "amministratore", "staff", "gestione", "scala40", "bot"),
    *("moderator", "moderatore", "director", "direttore"),
)
# After case is dropped, a capital I is an i, so i must count as l too.
_ALIKE = str.maketrans("01i|-. ", "olll___")


def skeleton(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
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


def _refuse_reserved(name: str) -> None:
    reserved = (skeleton(other).replace("_", "") for other in (*BOT_NAMES, *_OFFICES))
    if skeleton(name).replace("_", "") in reserved:
        raise ValidationError(gettext("That name could be taken for a bot’s or for staff’s."))


# No spaces, which marks the names that the portal gives; no @, which marks an e-mail at sign-in.
VALIDATORS = [
    RegexValidator(r"\A[\w.-]+\Z", _("A name may hold letters, digits, and . - _ only.")),
    RegexValidator(r"[^\W_]", _("A name needs a letter or a digit.")),
    MaxLengthValidator(30),
    _refuse_reserved,
]
