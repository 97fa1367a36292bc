from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

from games.views import lesson, rules
from portal.legal.models import LegalText
from portal.legal.views import legal_page
from portal.pages import bell, crawlers, watch
from portal.pages.home import home
from portal.server.health import healthz
from portal.wallet import views as wallet

handler500 = "portal.server.outages.server_error"

urlpatterns = [
    path("", home, name="home"),
    path("healthz", healthz),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("favicon.ico", crawlers.favicon),
    path("rules/", rules, name="rules"),
    path("watch/", watch.watch, name="watch"),
    path("watch/best.json", watch.best_now, name="best_match"),
    path("learn/", lesson, name="lesson"),
    path("privacy/", legal_page, {"page": LegalText.Page.PRIVACY}, name="privacy"),
    path("terms/", legal_page, {"page": LegalText.Page.TERMS}, name="terms"),
    path("notices/", bell.bell, name="bell"),
    path("notices/read/", bell.read_listed, name="read_notices"),
    path("notices/<int:pk>/read/", bell.read_notice, name="read_notice"),
    path("chips/", wallet.statement, name="statement"),
    path("chips/top-up/", wallet.top_up, name="top_up"),
    path("accounts/", include("portal.accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("portal.players.urls")),
    path("", include("portal.friends.urls")),
    path("", include("portal.clubhouse.urls")),
    path("", include("portal.notifications.urls")),
    path("translations.js", JavaScriptCatalog.as_view(packages=["portal"]), name="translations"),
    path("puzzles/", include("portal.puzzles.urls")),
    path("tables/", include("games.urls")),
    path("tournaments/", include("tournaments.urls")),
]
