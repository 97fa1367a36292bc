"""What one player can do about another, and about their own table."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext

from games.models import ChatMessage
from portal.accounts.models import User
from portal.publish import publish, user_group

from .models import Report

MOST_OPEN_REPORTS = 10
PREFERENCES = ("sound", "largeCards", "fourColours", "muteChat")


@transaction.atomic
def set_blocked(*, user: User, other: User, is_blocked: bool) -> None:
    if is_blocked:
        user.blocks.get_or_create(blocked=other)
    else:
        user.blocks.filter(blocked=other).delete()
    blocked = list(user.blocks.values_list("blocked", flat=True))
    publish(user_group(user.pk), "blocks_changed", blocked=blocked)


def report(*, user: User, subject: User, text: str, message_id: int | None) -> None:
    if user.reports_made.filter(is_open=True).count() >= MOST_OPEN_REPORTS:
        raise ValidationError(gettext("Staff have yet to read your earlier reports. Please wait."))
    message = ChatMessage.objects.filter(pk=message_id or 0, user=subject).first()
    Report.objects.create(reporter=user, subject=subject, text=text, message=message)


def close_report(report: Report, outcome: str) -> None:
    Report.objects.filter(pk=report.pk).update(is_open=False, outcome=outcome)


def save_preferences(user: User, switches: Mapping[str, str]) -> None:
    chosen = {name: switches[name] == "true" for name in PREFERENCES if name in switches}
    User.objects.filter(pk=user.pk).update(preferences=user.preferences | chosen)
