"""The faces to choose from. Each name is a drawing in static/img/avatars.svg."""

from django.utils.translation import gettext_lazy as _

_PEOPLE = {
    "pearls-and-bun": _("Lady with a bun and pearls"),
    "flat-cap": _("Man in a flat cap"),
    "long-hair": _("Woman with long hair"),
    "white-beard": _("Man with a white beard"),
    "fair-bob": _("Woman with fair hair"),
    "moustache-and-tie": _("Man with a moustache and tie"),
    "curls": _("Woman with curls"),
    "dark-beard": _("Man with a dark beard"),
    "silver-waves": _("Lady with silver hair"),
    "red-hair": _("Young man with red hair"),
}
_ANIMALS = {
    "cat": _("Cat"),
    "fox": _("Fox"),
    "owl": _("Owl"),
    "dog": _("Dog"),
    "bear": _("Bear"),
    "hare": _("Hare"),
}
CHOICES = _PEOPLE | _ANIMALS


def shown(chosen: str, user_id: int) -> str:
    """An animal until they choose, so that nobody is given another person's age or sex."""
    return chosen or list(_ANIMALS)[user_id % len(_ANIMALS)]
