"""A socket is authenticated once, when it opens, so whatever ends a sign-in must close it."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from portal.realtime.publish import close_sockets

from .models import User


@receiver(post_delete, sender=Session)
def close_the_sessions_sockets(instance: Session, **kwargs: object) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        close_sockets(int(user_id), session_key=instance.session_key)


@receiver(post_save, sender=User)
def close_sockets_on_a_new_password_or_deactivation(instance: User, **kwargs: object) -> None:
    # Django holds a new password here until it is saved, whichever form it came from.
    if getattr(instance, "_password", None) or not instance.is_active:
        close_sockets(instance.pk)
