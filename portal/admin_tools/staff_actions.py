"""Buttons on an admin page that ask for a reason, call a service, and are logged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import localize
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from portal.refusals import AlreadyDone, shown_on


class ReasonForm(forms.Form):
    """Subclasses add their fields before the reason. `subject` is what the action is done to."""

    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        widget=forms.TextInput({"size": 60}),
        help_text=_("Kept in the staff log."),
    )

    def __init__(self, data: Any, subject: Any) -> None:
        super().__init__(data)
        self.subject = subject
        self.adapt()
        self.order_fields([name for name in self.fields if name != "reason"])

    def adapt(self) -> None:
        """Add the fields that depend on the subject."""

    def summary(self) -> str:
        shown = (
            field
            for field in self.visible_fields()
            if self.cleaned_data[field.name] not in ("", None)
            and self.cleaned_data[field.name] is not False
        )
        return "; ".join(
            f"{field.label}: {_in_words(self.cleaned_data[field.name])}" for field in shown
        )


def _in_words(value: object) -> str:
    if isinstance(value, datetime):
        local = timezone.localtime(value)
        return f"{localize(local)} {local.tzname()}"
    return "✓" if value is True else str(localize(value))


class OpenReasonForm(ReasonForm):
    """For a reason that is not for staff's eyes alone."""

    def __init__(self, data: Any, subject: Any) -> None:
        super().__init__(data, subject)
        self.fields["reason"].help_text = gettext(
            "Players will read this: do not name whoever complained."
        )


@dataclass(frozen=True)
class StaffAction:
    name: str
    label: StrOrPromise
    # What the confirmation page says will happen.
    effect: StrOrPromise
    permission: str
    # Takes the request, the subject and the form's cleaned data; may raise a `Refusal`.
    run: Callable[[HttpRequest, Any, dict[str, Any]], object]
    form: type[ReasonForm] = ReasonForm
    is_offered: Callable[[Any], object] = lambda subject: True
    # Why this member of staff may not do it to this subject, which they are told before any form.
    objection: Callable[[HttpRequest, Any], StrOrPromise | None] = lambda request, subject: None
    # Whether the subject is already as the action would leave it.
    is_done: Callable[[Any], object] = lambda subject: False


def _obstacle(request: HttpRequest, action: StaffAction, subject: Any) -> StrOrPromise | None:
    if not action.is_offered(subject):
        return gettext("“%(action)s” cannot be done now.") % {"action": action.label}
    return action.objection(request, subject)


class WithStaffActions(admin.ModelAdmin[Any]):
    staff_actions: ClassVar[Sequence[StaffAction]] = ()
    change_form_template = "admin/with_staff_actions.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.action_view)
        return [
            path("<int:pk>/do/<slug:name>/", view, name=self._route("act")),
            *super().get_urls(),
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if subject := context.get("original"):
            context["staff_actions"] = [
                (
                    action.label,
                    reverse(f"admin:{self._route('act')}", args=[subject.pk, action.name]),
                )
                for action in self.staff_actions
                if self.shows_button(request, action, subject)
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def shows_button(self, request: HttpRequest, action: StaffAction, subject: Any) -> bool:
        if not request.user.has_perm(action.permission) or action.is_done(subject):
            return False
        return not _obstacle(request, action, subject)

    def action_view(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        action = next((action for action in self.staff_actions if action.name == name), None)
        if action and not request.user.has_perm(action.permission):
            raise PermissionDenied
        subject = self.get_object(request, str(pk))
        if not (action and subject):
            raise Http404
        back = reverse(f"admin:{self._route('change')}", args=[pk])
        if action.is_done(subject):
            message = gettext("Nothing has changed: “%(action)s” was done already.")
            messages.warning(request, message % {"action": action.label})
            return redirect(back)
        if obstacle := _obstacle(request, action, subject):
            messages.error(request, obstacle)
            return redirect(back)
        form = action.form(request.POST if request.method == "POST" else None, subject)
        if form.is_valid() and self._run(request, action, form):
            return redirect(back)
        context: dict[str, Any] = {
            "title": action.label,
            "subtitle": str(subject),
            "opts": self.opts,
        }
        context |= {"action": action, "form": form, "back": back}
        return TemplateResponse(
            request, "admin/staff_action.html", self.admin_site.each_context(request) | context
        )

    def _run(self, request: HttpRequest, action: StaffAction, form: ReasonForm) -> bool:
        with shown_on(form):
            try:
                with transaction.atomic():
                    action.run(request, form.subject, form.cleaned_data)
                    self.log_change(request, form.subject, f"{action.label}. {form.summary()}")
            except AlreadyDone as done:
                messages.warning(request, done.message)
            else:
                names = {"action": action.label, "subject": form.subject}
                messages.success(request, gettext("Done: %(action)s (%(subject)s).") % names)
        return not form.errors

    def _route(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"
