from collections.abc import Iterator
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.scala40.house_rules import HouseRule
from games.scala40.match import POINT_LIMITS, Mode, Terms
from games.scala40.pairs import SEATS_IN_PAIRS
from games.scala40.shuffle import digest
from games.wording.house_rules import NAMES_AND_EFFECTS

MOST_DEALS = 20


class Pace(models.TextChoices):
    FAST = "fast", _("Fast: 20 s a turn, 30 s in the bank")
    NORMAL = "normal", _("Normal: 45 s a turn, 60 s in the bank")
    SLOW = "slow", _("Slow: 90 s a turn, 120 s in the bank")


NO_CLOCK = "none"
# A tournament has a pace. A casual table may have none.
CLOCKS = [(NO_CLOCK, _("No clock: take all the time you need")), *Pace.choices]


class BotLevel(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    EXPERT = "expert", _("Expert")
    MASTER = "master", _("Master")


TURN_AND_BANK_SECONDS: dict[str, tuple[int, int]] = {
    NO_CLOCK: (0, 0),
    Pace.FAST: (20, 30),
    Pace.NORMAL: (45, 60),
    Pace.SLOW: (90, 120),
}


@dataclass(frozen=True)
class TableTerms:
    """All that makes one game the same as another. Services pass this, never its parts."""

    seats: int
    mode: str = Mode.DEALS
    target: int = 1
    clock: str = Pace.NORMAL
    house_rules: tuple[str, ...] = ()
    pairs: bool = False

    @property
    def for_the_engine(self) -> Terms:
        rules = frozenset(map(HouseRule, self.house_rules))
        return Terms(self.seats, Mode(self.mode), self.target, rules, self.pairs)

    @property
    def queue_key(self) -> str:
        """House rules are hashed, so that any number of them fit `Queue.game`."""
        rules = digest(" ".join(sorted(self.house_rules)))[:16] if self.house_rules else ""
        seats = "pairs" if self.pairs else self.seats
        return f"{seats} {self.mode} {self.target} {self.clock} {rules}"

    def columns(self) -> dict[str, object]:
        """For a new `Table`."""
        turn_seconds, bank_seconds = TURN_AND_BANK_SECONDS[self.clock]
        return {
            "size": self.seats,
            "mode": self.mode,
            "target": self.target,
            "clock": self.clock,
            "house_rules": list(self.house_rules),
            "pairs": self.pairs,
            "turn_seconds": turn_seconds,
            "bank_seconds": bank_seconds,
        }


class MatchTerms(models.Model):
    """How a match is won and how fast it is played."""

    mode = models.CharField(
        _("match"),
        max_length=10,
        choices=[(Mode.DEALS.value, _("By deals")), (Mode.POINTS.value, _("By points"))],
        default=Mode.DEALS.value,
    )
    target = models.PositiveSmallIntegerField(
        _("deals or points"),
        default=1,
        help_text=_("The number of deals, or the limit of points: 101, 151, 201, 301 or 501."),
    )
    clock = models.CharField(_("clock"), max_length=10, choices=Pace, default=Pace.NORMAL)
    house_rules = models.JSONField(_("house rules"), default=list, blank=True)
    pairs = models.BooleanField(_("in pairs"), default=False, db_default=False)

    class Meta:
        abstract = True

    def for_a_table_of(self, seats: int) -> TableTerms:
        """Pairs always sit four to a table."""
        seats, rules = SEATS_IN_PAIRS if self.pairs else seats, tuple(self.house_rules)
        return TableTerms(seats, self.mode, self.target, self.clock, rules, self.pairs)

    def clean(self) -> None:
        if faults := dict(self.faults()):
            raise ValidationError(faults)

    def faults(self) -> Iterator[tuple[str, str]]:
        """Each field that does not go with the others, and why."""
        if self.mode == Mode.POINTS and self.target not in POINT_LIMITS:
            yield "target", gettext("A match by points goes to 101, 151, 201, 301 or 501.")
        if self.mode == Mode.DEALS and not 1 <= self.target <= MOST_DEALS:
            message = gettext("A match by deals has from 1 to %(most)d deals.")
            yield "target", message % {"most": MOST_DEALS}
        if self.mode == Mode.DEALS and HouseRule.RE_ENTRY in self.house_rules:
            yield "house_rules", gettext("Re-entry is for a match by points.")
        elif self.pairs and HouseRule.RE_ENTRY in self.house_rules:
            yield "house_rules", gettext("There is no re-entry in pairs.")

    @property
    def rules_in_words(self) -> list[tuple[StrOrPromise, StrOrPromise]]:
        return [NAMES_AND_EFFECTS[HouseRule(name)] for name in self.house_rules]

    @property
    def rule_names(self) -> str:
        return ", ".join(str(name) for name, _effect in self.rules_in_words)

    @property
    def match_in_words(self) -> str:
        """Such as “3 deals, in pairs”."""
        return f"{self.length}, {gettext('in pairs')}" if self.pairs else self.length

    @property
    def length(self) -> str:
        if self.mode == Mode.POINTS:
            return gettext("to %(limit)d points") % {"limit": self.target}
        return ngettext("%(count)d deal", "%(count)d deals", self.target) % {"count": self.target}
