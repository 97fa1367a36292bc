"""What a player may be called."""

from django.core.validators import MaxLengthValidator, RegexValidator
from django.utils.translation import gettext_lazy as _

# No spaces, which keeps the bots' names for the bots; no @, which marks an e-mail at sign-in.
VALIDATORS = [
    RegexValidator(r"\A[\w.-]+\Z", _("A name may hold letters, digits, and . - _ only.")),
    MaxLengthValidator(30),
]
