from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import HouseRulesField, NewTableForm
from portal.clubs.fields import NameField
from portal.clubs.models import Club


class Lines(forms.CharField):
    """A browser counts a line's end as one character, and sends two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "description", "admission", "is_listed"]
        field_classes = {"name": NameField, "description": Lines}
        widgets = {"description": forms.Textarea({"rows": 3}), "admission": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["admission"].required = False

    def clean_admission(self) -> str:
        return str(self.cleaned_data["admission"] or self.instance.admission)


class SettingsForm(ClubForm):
    house_rules = HouseRulesField()

    class Meta(ClubForm.Meta):
        fields = [*ClubForm.Meta.fields, "house_rules"]

    def clean_house_rules(self) -> list[str]:
        """The page always sends the field. A program that does not know it leaves them alone."""
        is_given = "house_rules" in self.data
        return list(self.cleaned_data["house_rules"] if is_given else self.instance.house_rules)


class AnnouncementForm(forms.Form):
    title, button = _("Write to the members"), _("Announce")
    effect = _("It shows on the club’s page, and every member has a notice of it.")

    text = Lines(label=_("Announcement"), max_length=500, widget=forms.Textarea({"rows": 3}))


class ChosenRowForm(forms.Form):
    id = forms.IntegerField(label="id", min_value=1, max_value=2**53)


class ClubTableForm(NewTableForm):
    @property
    def is_open_to_strangers(self) -> bool:
        return False
