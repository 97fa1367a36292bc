"""Choosing house rules in a form: a preset, single rules, or both."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.scala40.house_rules import CLUB, HouseRule
from games.wording.house_rules import NAMES_AND_EFFECTS

_CLUB = "club"


class Preset(NamedTuple):
    name: str
    rules: list[str]


def presets(*, own: list[str], of_the_club: list[str]) -> list[Preset]:
    """Those that were saved come last, and only if they hold a rule."""
    saved = [Preset(gettext("Our rules"), of_the_club), Preset(gettext("My rules"), own)]
    online = Preset(pgettext("the usual rules", "Online"), [])
    fixed = [online, Preset(gettext("Club"), rules_in([_CLUB]))]
    return fixed + [preset for preset in saved if preset.rules]


def rules_in(values: Iterable[str]) -> list[str]:
    """In their usual order. A preset's value is all its rules, with spaces between."""
    names = " ".join(values).split()
    return [rule.value for rule in HouseRule if rule in names or (_CLUB in names and rule in CLUB)]


class HouseRulesField(forms.MultipleChoiceField):
    """Admin shows these boxes. The site's forms use the tag `choice_of_rules`."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        rules = [
            (rule.value, format_lazy("{}. {}", *words)) for rule, words in NAMES_AND_EFFECTS.items()
        ]
        preset = (_CLUB, _("Club: the first three below"))
        super().__init__(label=_("House rules"), choices=[preset, *rules], required=False)

    def to_python(self, value: Any) -> list[str]:
        return " ".join(super().to_python(value)).split()

    def clean(self, value: Any) -> list[str]:
        return rules_in(super().clean(value))
