"""Turns the plain facts that a notice stores back into times and words."""

from datetime import datetime

from django import template

from tournaments.models import Dismissal, Tournament

register = template.Library()


@register.filter
def as_time(text: str) -> datetime:
    return datetime.fromisoformat(text)


@register.filter
def as_cancellation(code: str) -> str:
    return str(Tournament.Cancellation(code).label)


@register.filter
def as_dismissal(code: str) -> str:
    return str(Dismissal.Reason(code).label)
