from django.utils.translation import gettext

from portal.accounts.models import User

from . import selectors


def why_no_top_up(user: User) -> str:
    """For a player who has run out and is offered nothing. Empty for anyone else."""
    if selectors.balance(user) >= selectors.RUN_OUT_BELOW or selectors.top_up_due(user):
        return ""
    if selectors.has_topped_up_today(user):
        return gettext("You have had today’s top-up. There is another tomorrow.")
    message = gettext("There is no top-up while your buy-in could still come back: %(events)s.")
    return message % {"events": ", ".join(stake.event_name for stake in selectors.stakes(user))}
