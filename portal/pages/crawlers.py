"""What search engines ask for. Tables are left open to them, so that they can read “noindex”."""

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from portal.puzzles.models import Puzzle, today
from tournaments.models import Tournament

_PAGES = (
    "home",
    "lobby",
    "rules",
    "lesson",
    "todays_puzzle",
    "puzzles",
    "watch",
    "schedule",
    "season",
    "leaderboard",
    "clubs",
    "privacy",
    "terms",
)
_CLOSED = (
    *("/accounts/", "/admin/", "/chips/", "/clubs/join/", "/guest/"),
    *("/invitations/", "/notices/", "/push/", "/settings/"),
)
_LATEST_EVENTS = 200
_LATEST_PUZZLES = 366


class _PublicPages(Sitemap[str]):
    def items(self) -> list[str]:
        events = Tournament.objects.filter(entry_code="", is_practice=False, club=None)
        events = events.exclude(status=Tournament.Status.CANCELLED).order_by("-pk")
        puzzles = Puzzle.objects.days_so_far().exclude(day=today())[:_LATEST_PUZZLES]
        pages = [event.get_absolute_url() for event in events[:_LATEST_EVENTS]]
        return [*map(reverse, _PAGES), *pages, *(each.get_absolute_url() for each in puzzles)]

    def location(self, item: str) -> str:
        return item


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, {"pages": _PublicPages})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Disallow: {path}" for path in _CLOSED),
        f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}",
    ]
    return HttpResponse("\n".join(lines) + "\n", "text/plain; charset=utf-8")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """For programs that do not read the page's own link to it."""
    return redirect(static("img/icon-192.png"))
