"""The house rules in players' words, and the form field that chooses them."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.scala40.house_rules import CLUB, HouseRule

NAMES_AND_EFFECTS = {
    HouseRule.LONG_RUNS: (_("Long runs"), _("Runs never split, and may reach from ace to ace.")),
    HouseRule.ALWAYS_DRAW: (
        _("Always draw"),
        _("Every turn begins with a draw or a take, so every close has a discard."),
    ),
    HouseRule.NO_FIRST_ROUND_CLOSE: (
        _("No first-round close"),
        _("Nobody may close on their first turn."),
    ),
    HouseRule.FREE_TAKE: (
        _("Free take"),
        _(
            "Once you have opened you may keep the discard that you take, "
            "but not throw it back in that turn."
        ),
    ),
    HouseRule.DOUBLE_CLOSE: (
        _("Double close"),
        _("Opening and closing in one turn doubles what the others pay."),
    ),
    HouseRule.RE_ENTRY: (
        _("Re-entry"),
        _(
            "By points: once a match you may come back in at the highest total, "
            "if two others are still in."
        ),
    ),
}

_CLUB = "club"


class HouseRulesField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        rules = [
            (rule.value, format_lazy("{}. {}", *words)) for rule, words in NAMES_AND_EFFECTS.items()
        ]
        preset = (_CLUB, _("Club: the first three below"))
        super().__init__(label=_("House rules"), choices=[preset, *rules], required=False)

    def clean(self, value: Any) -> list[str]:
        chosen = super().clean(value)
        return [
            rule.value for rule in HouseRule if rule in chosen or (_CLUB in chosen and rule in CLUB)
        ]
