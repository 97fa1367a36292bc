from functools import cache
from typing import Any, TypeGuard
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .models import Kind, NotificationSettings

_zones = cache(available_timezones)


def is_a_time_zone(name: object) -> TypeGuard[str]:
    return isinstance(name, str) and name in _zones()


class SettingsForm(forms.ModelForm[NotificationSettings]):
    kinds = forms.MultipleChoiceField(
        label=_("Tell me when"),
        choices=Kind.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    # The page's script fills in the device's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = NotificationSettings
        fields = ["has_quiet_hours", "quiet_from", "quiet_to", "time_zone", "wants_mail"]

    def __init__(self, data: Any, instance: NotificationSettings) -> None:
        kinds = [kind for kind in Kind.values if kind not in instance.kinds_off]
        super().__init__(data, instance=instance, initial={"kinds": kinds})

    def clean_time_zone(self) -> str:
        name: str = self.cleaned_data["time_zone"]
        return name if is_a_time_zone(name) else self.instance.time_zone

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        self.instance.kinds_off = [
            kind for kind in Kind.values if kind not in data.get("kinds", ())
        ]
        if data["has_quiet_hours"] and data.get("quiet_from", 0) == data.get("quiet_to"):
            self.add_error("quiet_to", gettext("The quiet hours must end at another hour."))
        return data
