from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms import HouseRulesField, NewTableForm
from games.models import CLOCKS, Table, TableTerms
from games.scala40.match import MOST_SEATS
from portal.accounts.models import User

from .models import FriendSettings

_TERMS = ("mode", "target", "clock", "house_rules")


class TermsForm(forms.ModelForm[Table]):
    clock = forms.ChoiceField(label=_("Clock"), choices=CLOCKS)
    house_rules = HouseRulesField()

    usual_targets = NewTableForm.usual_targets

    class Meta:
        model = Table
        fields = _TERMS
        widgets = {"mode": forms.RadioSelect}

    def __init__(self, data: Any, last_used: Table) -> None:
        """A term that is not given is as last used. Given a mode, no house rule means none."""
        initial = {name: getattr(last_used, name) for name in _TERMS}
        if data is not None:
            given = {name: data[name] for name in _TERMS if name in data}
            if "mode" in data or "house_rules" in data:
                given["house_rules"] = data.getlist("house_rules")
            data = initial | given
        super().__init__(data, initial=initial)

    def terms_for(self, people: Sequence[User]) -> TableTerms:
        return self.instance.for_a_table_of(len(people) + 1)


class ChallengeForm(TermsForm):
    people = forms.ModelMultipleChoiceField(
        User.objects.none(),
        error_messages={
            "required": _("Tick at least one friend."),
            "invalid_choice": _("One of these is no longer your friend."),
        },
    )

    def __init__(self, data: Any, last_used: Table, user: User) -> None:
        super().__init__(data, last_used)
        friends = User.objects.filter(pk__in=user.friendships.values("friend"))
        self.fields["people"].queryset = friends  # type: ignore[attr-defined]
        if data is not None:
            self.data = {**self.data, "people": data.getlist("people")}

    def clean_people(self) -> list[User]:
        people = list(self.cleaned_data["people"])
        if len(people) >= MOST_SEATS:
            message = gettext("A table has room for you and %(most)d friends.")
            raise forms.ValidationError(message % {"most": MOST_SEATS - 1})
        return people


class SettingsForm(forms.ModelForm[FriendSettings]):
    class Meta:
        model = FriendSettings
        fields = ["shows_whereabouts", "challengers"]
        widgets = {"challengers": forms.RadioSelect}
