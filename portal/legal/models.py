from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class LegalText(models.Model):
    """The operator's own text for the privacy or the terms page, in one language."""

    class Page(models.TextChoices):
        PRIVACY = "privacy", _("Privacy")
        TERMS = "terms", _("Terms of use")

    page = models.CharField(_("page"), max_length=10, choices=Page)
    language = models.CharField(_("language"), max_length=10, choices=settings.LANGUAGES)
    text = models.TextField(_("text"), help_text=_("Plain text. An empty line starts a paragraph."))
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("legal text")
        verbose_name_plural = _("legal texts")
        constraints = [
            models.UniqueConstraint(fields=["page", "language"], name="one_text_per_language"),
        ]

    def __str__(self) -> str:
        return f"{self.get_page_display()} ({self.language})"

    def get_absolute_url(self) -> str:
        return reverse(self.page)
