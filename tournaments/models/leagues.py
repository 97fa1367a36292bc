from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from portal.clubs.models import Club

# As many as fit across a sheet of A4.
MOST_EVENINGS = 30
MOST_POINTS = 999

_OF_EVENINGS = [MinValueValidator(1), MaxValueValidator(MOST_EVENINGS)]


class League(models.Model):
    """A run of a club's events. Its table is worked out from their places, and never stored."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues", editable=False)
    name = models.CharField(_("name"), max_length=60)
    evenings = models.PositiveSmallIntegerField(_("evenings"), validators=_OF_EVENINGS)
    counting = models.PositiveSmallIntegerField(_("results that count"), validators=_OF_EVENINGS)
    # From first place down.
    points = models.JSONField(_("points for each place"))
    points_for_the_rest = models.PositiveSmallIntegerField(
        _("points for any lower place"), validators=[MaxValueValidator(MOST_POINTS)]
    )
    closed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.club.slug, self.pk])

    def clean(self) -> None:
        if faults := dict(self._faults()):
            raise ValidationError(faults)

    def _faults(self) -> Iterator[tuple[str, str]]:
        if self.evenings and (self.counting or 0) > self.evenings:
            yield "counting", gettext("No more results can count than there are evenings.")
        if self.points and (self.points_for_the_rest or 0) > self.points[-1]:
            yield "points_for_the_rest", gettext("A lower place cannot win more than a higher one.")
