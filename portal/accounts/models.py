from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """A person, or a computer player. Bots are users so that a seat always has one."""

    is_bot = models.BooleanField(_("computer player"), default=False, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("That name is taken."),
            ),
        ]


Visitor = User | AnonymousUser
