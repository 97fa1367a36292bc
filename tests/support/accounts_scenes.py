"""Accounts as they may be found in a database that has been in use."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from portal.accounts.models import User

from .client import PASSWORD


def older_account(name, password=PASSWORD):
    """Under a name that sign-up would refuse."""
    user = User(username=name, email=f"older{User.objects.count()}@example.com")
    user.set_password(password)
    user.save()
    return user


def sessions_end_in(**time_left):
    Session.objects.update(expire_date=timezone.now() + timedelta(**time_left))
