from django.db.models.signals import post_save
from django.dispatch import receiver

from portal.accounts.models import User

from .services import account_of


@receiver(post_save, sender=User)
def open_an_account(instance: User, raw: bool, **kwargs: object) -> None:
    """On every save, sign-in included, so that a crash during sign-up costs nobody their chips."""
    if not (raw or instance.is_bot or instance.is_guest):
        account_of(instance)
