"""Settings for a public site behind an HTTPS proxy: DJANGO_SETTINGS_MODULE=portal.production."""

import os

from django.core.exceptions import ImproperlyConfigured

from portal import environment
from portal.settings import *  # noqa: F403

if len(os.environ.get("SCALA40_SECRET_KEY", "")) < 50:
    raise ImproperlyConfigured(
        "SCALA40_SECRET_KEY must be set, to 50 or more random characters. "
        "In deploy/.env, a $ cuts it short unless it is in single quotes."
    )
if not environment.names("SCALA40_ALLOWED_HOSTS"):
    raise ImproperlyConfigured("SCALA40_ALLOWED_HOSTS must list the site's names.")

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = True
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
ALLAUTH_TRUSTED_PROXY_COUNT = environment.whole_number("SCALA40_PROXIES", default=1)
