from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _


class Account(models.Model):
    """Holds chips. The house issues them all, so its balance is minus all the others."""

    class Kind(models.TextChoices):
        HOUSE = "house", _("house")
        PLAYER = "player", _("player")
        POOL = "pool", _("prize pool")

    key = models.CharField(_("key"), max_length=80, unique=True)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    owner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, verbose_name=_("player")
    )
    # The sum of the account's transfers, kept here so that the database can refuse an overdraft.
    balance = models.BigIntegerField(_("balance"), default=0)

    class Meta:
        verbose_name = _("chip account")
        verbose_name_plural = _("chip accounts")
        constraints = [
            models.CheckConstraint(
                condition=Q(balance__gte=0) | Q(kind="house"), name="only_the_house_goes_negative"
            ),
        ]

    def __str__(self) -> str:
        return str(self.owner or self.key)


class Transfer(models.Model):
    """Both entries of a movement in one row, so that neither can exist without the other."""

    class Reason(models.TextChoices):
        WELCOME = "welcome", _("welcome chips")
        BUY_IN = "buy_in", _("buy-in")
        REFUND = "refund", _("refund")
        PRIZE = "prize", _("prize")
        TOP_UP = "top_up", _("daily top-up")
        GUARANTEE = "guarantee", _("guaranteed pool")
        REVERSAL = "reversal", _("prize taken back after a correction")
        COVER = "cover", _("covered by the house")
        REPAYMENT = "repayment", _("repaid to the house after a correction")
        ADJUSTMENT = "adjustment", _("adjustment by staff")

    key = models.CharField(_("key"), max_length=120, unique=True)
    reason = models.CharField(_("reason"), max_length=20, choices=Reason)
    source = models.ForeignKey(Account, models.PROTECT, related_name="sent", verbose_name=_("from"))
    target = models.ForeignKey(
        Account, models.PROTECT, related_name="received", verbose_name=_("to")
    )
    amount = models.PositiveBigIntegerField(_("chips"))
    memo = models.CharField(_("for"), max_length=200, blank=True)
    created_at = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("transfer")
        verbose_name_plural = _("transfers")
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0), name="a_transfer_moves_chips"),
            models.CheckConstraint(
                condition=~Q(source=F("target")), name="a_transfer_has_two_sides"
            ),
        ]

    def __str__(self) -> str:
        return self.key
