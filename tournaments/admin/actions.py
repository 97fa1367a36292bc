"""The buttons on a tournament's admin page."""

from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminSplitDateTime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from portal.accounts.forms import PlayerNameField
from portal.staff_actions import OpenReasonForm, ReasonForm, StaffAction
from tournaments import directing
from tournaments.models import Tournament

from .events import TIME_FORMATS, check_still_to_come

_MAY_DIRECT = "tournaments.change_tournament"
Status = Tournament.Status


class EntrantForm(ReasonForm):
    player = PlayerNameField()


class AnnouncementForm(ReasonForm):
    text = forms.CharField(label=_("Announcement"), max_length=500, widget=forms.Textarea)

    def adapt(self) -> None:
        del self.fields["reason"]


class CancellationForm(ReasonForm):
    text = forms.CharField(
        label=_("Announcement"),
        max_length=500,
        required=False,
        help_text=_("Players will read this."),
    )


class StartForm(ReasonForm):
    def adapt(self) -> None:
        figures = {"field": self.subject.entries.count(), "fewest": self.subject.min_players}
        if 2 <= figures["field"] < figures["fewest"]:
            label = gettext(
                "Start with %(field)d, though players were told that it takes %(fewest)d"
            )
            self.fields["anyway"] = forms.BooleanField(label=label % figures)


class NewStartForm(OpenReasonForm):
    starts_at = forms.SplitDateTimeField(
        label=_("New start"),
        widget=AdminSplitDateTime,
        input_time_formats=TIME_FORMATS,
        validators=[check_still_to_come],
    )

    def adapt(self) -> None:
        self.initial["starts_at"] = self.subject.starts_at


class DisqualificationForm(ReasonForm):
    def adapt(self) -> None:
        entries = self.subject.entries.select_related("user").order_by("user__username")
        self.fields["entry"] = forms.ModelChoiceField(entries, label=_("Player"))


def _is(*statuses: Tournament.Status) -> Any:
    return lambda tournament: tournament.status in statuses


TOURNAMENT_ACTIONS = [
    StaffAction(
        "add-entrant",
        _("Add an entrant"),
        _("The player pays the buy-in and is checked in. No entry code is needed."),
        _MAY_DIRECT,
        lambda request, event, data: directing.add_entrant(event.pk, data["player"]),
        EntrantForm,
        _is(Status.OPEN, Status.RUNNING),
    ),
    StaffAction(
        "announce",
        _("Post an announcement"),
        _("It appears at once on the tournament’s page and at its tables."),
        _MAY_DIRECT,
        lambda request, event, data: directing.post_announcement(event, data["text"]),
        AnnouncementForm,
    ),
    StaffAction(
        "start",
        _("Start now"),
        _("Round one is seated with everyone who has entered. This cannot be undone."),
        _MAY_DIRECT,
        lambda request, event, data: directing.start_now(event.pk),
        StartForm,
        _is(Status.OPEN),
    ),
    StaffAction(
        "move",
        _("Move the start"),
        _("Your reason appears on the tournament’s page. Entrants may withdraw for a refund."),
        _MAY_DIRECT,
        lambda request, event, data: directing.move_start(
            event.pk, data["starts_at"], why=data["reason"]
        ),
        NewStartForm,
        lambda event: event.status == Status.OPEN and event.starts_at,
    ),
    StaffAction(
        "pause",
        _("Pause after this round"),
        _("Tables in play go on. The next round, or the payout, waits until you resume."),
        _MAY_DIRECT,
        lambda request, event, data: directing.set_paused(event.pk, True),
        is_offered=lambda event: event.status == Status.RUNNING and not event.is_paused,
    ),
    StaffAction(
        "resume",
        _("Resume"),
        _("The next round starts as soon as it is due."),
        _MAY_DIRECT,
        lambda request, event, data: directing.set_paused(event.pk, False),
        is_offered=lambda event: event.is_paused,
    ),
    StaffAction(
        "disqualify",
        _("Disqualify"),
        _(
            "Before the start, the entry is refunded. After it, the player forfeits, ranks last "
            "and loses any prize. This cannot be undone."
        ),
        _MAY_DIRECT,
        lambda request, event, data: directing.disqualify(event.pk, data["entry"].pk),
        DisqualificationForm,
        _is(Status.OPEN, Status.RUNNING, Status.FINISHED),
    ),
    StaffAction(
        "cancel",
        _("Cancel and refund everyone"),
        _("Tables in play end with no result and every buy-in goes back. This cannot be undone."),
        _MAY_DIRECT,
        lambda request, event, data: directing.cancel(event.pk, message=data["text"]),
        CancellationForm,
        _is(Status.OPEN, Status.RUNNING),
    ),
]
