"""A sign-up whose mailed link is never opened does not hold its name for good."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import context
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from . import addresses
from .models import User

_NAME_IS_HELD = timedelta(days=7)


def giving_way(name: str, password: str) -> User | None:
    """Such a sign-up under this name, if it is old or this is the same person trying again."""
    found = User.objects.called(name)
    if len(found) != 1 or not _came_to_nothing(user := found[0]):
        return None
    if user.date_joined < timezone.now() - _NAME_IS_HELD:
        return user
    # As a sign-in, so that guesses count against the same limit.
    proven = get_adapter().authenticate(context.request, username=name, password=password)
    return user if proven == user else None


@transaction.atomic
def start_again(user: User, *, name: str, address: str, password: str) -> User:
    """In the same row, since the ledger refers to it."""
    SocialAccount.objects.filter(user=user).delete()
    is_same_person = user.check_password(password)
    if not is_same_person:
        user.former_guests.update(heir=None)
    fresh = user if is_same_person else User(pk=user.pk)
    fresh.username, fresh.date_joined = name, timezone.now()
    fresh.set_password(password)
    fresh.save()
    addresses.replace(fresh, address)
    return fresh


def _came_to_nothing(user: User) -> bool:
    if user.last_login or user.last_seen_at or user.is_staff or not user.is_active:
        return False
    own = EmailAddress.objects.filter(user=user)
    staff_dealt_with_it = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    )
    is_waiting = own.filter(primary=True).exists() and not own.filter(verified=True).exists()
    return is_waiting and not staff_dealt_with_it.exists()
