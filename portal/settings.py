"""One set of settings for both stacks. docs/operating.md lists the environment variables."""

import ssl
import sys
from typing import Any

import django_stubs_ext
from django.utils.translation import gettext_lazy as _

from portal import environment

# Lets admin classes and forms be written with their model as a type argument.
django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
REDIS_URL = environment.redis_url()
GOOGLE_KEYS = environment.google_keys()

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.names("SCALA40_ALLOWED_HOSTS")]

INSTALLED_APPS = [
    "portal",
    "portal.accounts",
    "portal.notices",
    "portal.once",
    "portal.wallet",
    "portal.legal",
    "portal.clubs",
    "games",
    "tournaments",
    "portal.attention",
    "portal.friends",
    "portal.notifications",
    "portal.stats",
    "portal.puzzles",
    "portal.players",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.google"] if GOOGLE_KEYS else ()),
    "allauth.usersessions",
    "django_htmx",
    "portal.staff.apps.StaffAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    # After allauth, whose admin pages it trims, and auth, whose permissions its groups need.
    "portal.staff",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "portal.accounts.middleware.assume_a_language",
    "portal.once.middleware.answer_a_repeat_as_before",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "portal.accounts.middleware.explain_a_ban",
    "portal.accounts.middleware.note_last_seen",
    "portal.accounts.middleware.tend_the_session",
    "portal.accounts.middleware.take_a_guest_for_a_visitor",
    "portal.accounts.middleware.HoldErrands",
    "portal.server.outages.ExplainOutages",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # The two-factor page draws its QR code as a data URL.
        "img-src": ["'self'", "data:"],
        "form-action": ["'self'", *(["https://accounts.google.com"] if GOOGLE_KEYS else ())],
        **{name: ["'none'"] for name in ("base-uri", "frame-ancestors", "object-src")},
    }
}

ROOT_URLCONF = "portal.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": environment.checkout_folders("templates"),
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["portal.once.tags", "portal.pages.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.accounts.context_processors.return_after_sign_in",
                "portal.pages.banners.context_processor",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = environment.checkout_folders("static")
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "portal.assets.edition.Storage"},
}

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Accounts

AUTH_USER_MODEL = "accounts.User"
SESSION_ENGINE = "portal.accounts.session_store"
AUTHENTICATION_BACKENDS = ["portal.accounts.signing_in.Backend"]
PASSWORD_HASHERS = ["portal.accounts.hashing.OneAtATime"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "portal.accounts.names.VALIDATORS"
ACCOUNT_ADAPTER = "portal.accounts.signing_in.Adapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Scala 40] "
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_FORMS = {
    "signup": "portal.accounts.forms.SignUpForm",
    "login": "portal.accounts.forms.SignInForm",
    "reset_password": "portal.accounts.forms.ResetPasswordForm",
    "add_email": "portal.accounts.forms.AddAddressForm",
    "request_login_code": "portal.accounts.forms.RequestCodeForm",
    "confirm_login_code": "portal.accounts.forms.MailedCodeForm",
}
# Room for a club's evening on one Wi-Fi, and for the many phones behind a carrier's one address.
ACCOUNT_RATE_LIMITS: dict[str, str | None] = {
    "guest": "120/h/ip",
    "guest_name": "3/h/key",
    "invited": "120/h/ip",
    "member_list": "30/h/user",
    "review": "60/h/user",
    "visitors_review": "20/h/ip",
}
SOCIALACCOUNT_FORMS = {"signup": "portal.accounts.forms.GoogleSignUpForm"}
MFA_FORMS = {
    "authenticate": "portal.accounts.second_factor.CodeForm",
    "reauthenticate": "portal.accounts.second_factor.CodeAgainForm",
    "activate_totp": "portal.accounts.second_factor.SetUpForm",
}
# A code is still good for one step of thirty seconds after the app has moved on.
MFA_TOTP_TOLERANCE = 1
ALLAUTH_TRUSTED_PROXY_COUNT = environment.whole_number("SCALA40_PROXIES", default=0)
MFA_TOTP_ISSUER = "Scala 40"
STAFF_NEED_SECOND_FACTOR = environment.switch("SCALA40_STAFF_2FA")
# A name is chosen, never taken from a Google account.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_PROVIDERS = (
    {"google": {"APP": GOOGLE_KEYS, "SCOPE": ["email"]}} if GOOGLE_KEYS else {}
)

mail_server = environment.mail_server()
HAS_MAIL_SERVER = mail_server is not None
if mail_server:
    (
        EMAIL_HOST,
        EMAIL_PORT,
        EMAIL_HOST_USER,
        EMAIL_HOST_PASSWORD,
        EMAIL_USE_TLS,
        EMAIL_USE_SSL,
        DEFAULT_FROM_EMAIL,
    ) = mail_server
    EMAIL_TIMEOUT = 10
    ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    ACCOUNT_LOGIN_BY_CODE_ENABLED = True
    # Time to find the mail, and figures that a keypad can type. Three wrong tries end a code.
    ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 10 * 60
    ACCOUNT_LOGIN_BY_CODE_FORMAT = {"numeric": True, "length": 8, "dashed": True}
else:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    ACCOUNT_EMAIL_VERIFICATION = "none"
    MFA_ALLOW_UNVERIFIED_EMAIL = True

# Web Push

# Without one, the first start makes a key and keeps it in the database.
PUSH_KEY = environment.push_key()
# The only addresses that a subscription may have: Chrome's, Firefox's, Safari's and Edge's.
PUSH_SERVICES = environment.push_services() or [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]
# For each service.
PUSH_THREADS = 8

# Language

LANGUAGE_CODE = "en"
LANGUAGE_IF_NONE_IS_ASKED = "it"
LANGUAGES = [("it", _("Italian")), ("en", _("English"))]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [environment.PACKAGE_DIR / "locale"]
TIME_ZONE = "Europe/Rome"

# Sockets and tasks

# Longer than the second for which an idle worker waits on its queue.
REDIS_LIMITS = {"socket_connect_timeout": 1, "socket_timeout": 2, "socket_keepalive": True}
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
CACHES: dict[str, Any]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_LIMITS,
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_CONNECTION_MAX_RETRIES = None
    # With emulated acks, a worker that holds a task when Redis dies crashes as it gives it back.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "ack_emulation": False, **REDIS_LIMITS}
    if REDIS_URL.startswith("rediss://"):
        # Celery alone would take any certificate.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    # The default of 300 entries would forget rate limits and reminders on a busy evening.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
    # With a limit, a worker on this transport stalls for two seconds whenever it is reached.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

# In each process's own memory, so that a page needs no Redis.
CACHES["local"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "local"}

# Thinking must never hold up a clock or a payout. Without -Q, a worker takes from both queues.
CELERY_TASK_ROUTES = {
    "games.tasks.move_bot": {"queue": "bots"},
    "games.tasks.answer_for_the_bots": {"queue": "bots"},
    "games.tasks.review_matches": {"queue": "bots"},
    "portal.stats.tasks.sweep": {"queue": "bots"},
    "portal.puzzles.tasks.prepare": {"queue": "bots"},
}
CELERY_TASK_QUEUES: dict[str, Any] = {"celery": {}, "bots": {"routing_key": "bots"}}
CELERY_TASK_IGNORE_RESULT = True
# A lost task is made good by the next sweep, so a request never waits on a broker that is down.
CELERY_TASK_PUBLISH_RETRY = False
# In a process pool, Celery would close the whole database pool after each task, under the threads
# that are sending mail. `portal.celery` gives back only the task's own connection.
CELERY_DB_REUSE_MAX = sys.maxsize
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# The schedule is fixed; there is nothing to keep in a file.
CELERY_BEAT_SCHEDULER = "portal.server.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": 1.0, "options": {"expires": 5}}
    for task in ("games.tasks.sweep", "tournaments.tasks.sweep", "games.tasks.answer_for_the_bots")
} | {
    "notifications": {
        "task": "portal.notifications.tasks.sweep",
        "schedule": 2.0,
        "options": {"expires": 5},
    },
    "reviews": {"task": "games.tasks.review_matches", "schedule": 5.0, "options": {"expires": 5}},
    "invitations": {
        "task": "portal.clubs.tasks.mail_invitations",
        "schedule": 3.0,
        "options": {"expires": 5},
    },
    "statistics": {
        "task": "portal.stats.tasks.sweep",
        "schedule": 2.0,
        "options": {"expires": 2},
    },
    "old invitations": {"task": "portal.clubs.tasks.forget_the_unanswered", "schedule": 3600.0},
    "old leagues": {"task": "tournaments.tasks.close_old_leagues", "schedule": 3600.0},
    "old pushes": {"task": "portal.notifications.tasks.forget_the_old", "schedule": 3600.0},
    "sessions": {"task": "portal.accounts.tasks.clear_expired_sessions", "schedule": 3600.0},
    "old talk": {"task": "portal.players.tasks.forget_old_talk", "schedule": 3600.0},
    "guests": {"task": "portal.players.tasks.tidy_up_after_guests", "schedule": 3600.0},
    "puzzles": {"task": "portal.puzzles.tasks.prepare", "schedule": 600.0},
    "old solvers": {"task": "portal.puzzles.tasks.forget_old_visitors", "schedule": 3600.0},
}

# How long a computer player takes over one move.
BOT_PAUSE_SECONDS = 1.0
# The folder of templates for tables that an organiser has seated. `games` knows no organiser.
ARRANGED_TABLE_TEMPLATES = "tournaments"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
            "datefmt": "%Y-%m-%d %H:%M:%S%z",
        }
    },
    "filters": {"name_the_variable": {"()": "portal.server.log_filters.NameTheHostsVariable"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["name_the_variable"]},
    },
}
