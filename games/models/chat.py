from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from .tables import Table

LONGEST_CHAT_MESSAGE = 200


class ChatMessage(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="chat_messages",
        verbose_name=_("player"),
    )
    text = models.CharField(_("text"), max_length=LONGEST_CHAT_MESSAGE)
    # Then `text` is the key of a quick phrase, which each reader gets in their own language.
    is_phrase = models.BooleanField(default=False)
    is_from_watcher = models.BooleanField(_("from a spectator"))
    # Then only staff read it.
    is_removed = models.BooleanField(_("removed"), default=False, db_default=False)
    # The id of the frame that carried it, so that a frame sent again says nothing again.
    frame_id = models.CharField(max_length=100, blank=True, db_default="")
    created_at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat messages")
        indexes = [models.Index(fields=["user", "created_at"], name="chat_by_user")]

    def __str__(self) -> str:
        return self.text
