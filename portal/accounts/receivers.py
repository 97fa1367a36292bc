"""A socket is authenticated once, when it opens, so whatever ends a sign-in must close it."""

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from portal.publish import close_sockets

from .models import User


@receiver(post_delete, sender=Session)
def close_the_sessions_sockets(instance: Session, **kwargs: object) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        close_sockets(int(user_id), session_key=instance.session_key)


@receiver([password_changed, password_reset])
def close_sockets_after_a_new_password(user: User, **kwargs: object) -> None:
    close_sockets(user.pk)


@receiver(post_save, sender=User)
def close_sockets_of_the_deactivated(instance: User, **kwargs: object) -> None:
    if not instance.is_active:
        close_sockets(instance.pk)
