"""allauth's words that the portal translates in its own way. Listing them is all it takes."""

from django.utils.translation import gettext_noop, pgettext_lazy

RETRANSLATED = (
    gettext_noop("Username"),
    gettext_noop("Email"),
    gettext_noop("Username or email"),
    gettext_noop("Password (again)"),
    gettext_noop("Sign Up"),
    gettext_noop("Signup"),
    gettext_noop("Already have an account? Then please %(link)ssign in%(end_link)s."),
    gettext_noop(
        "If you have not created an account yet, then please %(link)ssign up%(end_link)s first."
    ),
    gettext_noop("Make Primary"),
    gettext_noop("Re-send Verification"),
    gettext_noop("Successfully signed in as %(name)s."),
    pgettext_lazy("field label", "Login"),
)
