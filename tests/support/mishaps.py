"""Delivers every task twice, and kills a worker once while it seats and once while it pays."""

import os
import signal
from contextlib import suppress

from celery import Task, current_task
from django.conf import settings
from django.db.models.signals import post_save
from django.dispatch import receiver

from portal.wallet.models import Transfer
from tournaments.models import Tournament

_send_once = Task.apply_async


def _send_twice(task, *arguments, **options):
    _send_once(task, *arguments, **options)
    return _send_once(task, *arguments, **options)


Task.apply_async = _send_twice


def _die_once(name):
    with suppress(FileExistsError):
        (settings.DATA_DIR / f"died-{name}").touch(exist_ok=False)
        os.kill(os.getpid(), signal.SIGKILL)


@receiver(post_save, sender=Tournament)
def die_with_a_round_seated_but_not_committed(instance, **kwargs):
    if current_task and instance.status == "running":
        _die_once("seating")


@receiver(post_save, sender=Transfer)
def die_with_one_prize_of_several_paid(instance, **kwargs):
    if instance.reason == "prize":
        _die_once("paying")
