"""How a browser's subscription begins, and how it ends."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from portal.accounts.models import User
from portal.realtime.publish import session_mark
from portal.refusals import Refusal

from . import keys, push_services
from .models import Push, Subscription

MOST_DEVICES = 10
# A browser confirms its own once a day, whenever the portal is opened in it.
KEPT_UNCONFIRMED = timedelta(days=90)


@transaction.atomic
def subscribe(*, user: User, browser: Any, session_key: str, site: str, language: str) -> None:
    """`browser` is what `PushSubscription.toJSON` gives. On a shared phone, the last one has it."""
    match browser:
        case {"endpoint": str(endpoint)} if len(endpoint) <= 2000:
            service = push_services.service_of(endpoint)
        case _:
            service = None
    if service is None:
        raise Refusal("unknown_service", gettext("This is not a known push service’s address."))
    match browser.get("keys"):
        case {"p256dh": str(public), "auth": str(secret)} if keys.are_a_browsers(public, secret):
            pass
        case _:
            raise Refusal("bad_keys", gettext("The subscription’s keys are missing or not valid."))
    end(Subscription.objects.filter(endpoint=endpoint).exclude(user=user))
    Subscription.objects.update_or_create(
        endpoint=endpoint,
        defaults={
            "user": user,
            "service": service,
            "public_key": public,
            "secret": secret,
            "session": session_mark(session_key),
            "site": site,
            "language": language,
            "confirmed_at": timezone.now(),
        },
    )
    surplus = user.subscriptions.order_by("-confirmed_at").values_list("pk", flat=True)
    end(user.subscriptions.filter(pk__in=list(surplus[MOST_DEVICES:])))


def end(ending: QuerySet[Subscription]) -> None:
    """Locked before their pushes, as a move locks them. A plain delete could deadlock with it."""
    if ending.exists():
        with transaction.atomic():
            list(ending.order_by("pk").select_for_update().values_list("pk"))
            ending.delete()


def end_with(session_key: str) -> None:
    end(Subscription.objects.filter(session=session_mark(session_key)))


def forget_the_old() -> None:
    now = timezone.now()
    end(Subscription.objects.filter(confirmed_at__lt=now - KEPT_UNCONFIRMED))
    # By then it has waited out a night, and no service holds it any longer.
    Push.objects.filter(created_at__lt=now - timedelta(days=3)).delete()


@receiver(post_delete, sender=Session)
def end_on_signing_out(instance: Session, **kwargs: object) -> None:
    """Not when a session merely runs out: whoever has stayed away is the one to call back."""
    if instance.expire_date > timezone.now():
        end_with(instance.session_key)


@receiver(post_save, sender=User)
def end_on_a_new_password_or_deactivation(instance: User, created: bool, **kwargs: object) -> None:
    if not created and (getattr(instance, "_password", None) or not instance.is_active):
        end(instance.subscriptions.all())
