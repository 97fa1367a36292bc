from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from portal.publish import publish
from portal.sockets import session_group


@receiver(user_logged_out)
def close_the_sessions_sockets(request: HttpRequest, **kwargs: object) -> None:
    """A socket is authenticated once, when it opens, and would go on showing the hand."""
    if key := request.session.session_key:
        publish(session_group(key), "session.ended")
