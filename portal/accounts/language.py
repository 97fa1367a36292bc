"""A player's language follows them to their next device."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from .models import User

# Not the language cookie, which may have been left by the last person at this browser.
_KEY = "chosen_language"


def choose(request: HttpRequest, language: str) -> None:
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language)
    else:
        request.session[_KEY] = language


def adopt_visitors_choice(request: HttpRequest, user: User) -> None:
    if language := request.session.pop(_KEY, None):
        user.language = language
        user.save(update_fields=["language"])


def bring_along(user: User, response: HttpResponse) -> None:
    if user.language:
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, user.language, age, secure=settings.LANGUAGE_COOKIE_SECURE)
