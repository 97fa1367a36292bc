from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.table.record import record
from games.table.state import Status
from portal.accounts.models import User
from portal.accounts.requests import View, player_action, signed_in
from portal.refusals import shown_on

from .forms import NewTableForm
from .learning.replay import Replay
from .listings import Lobby
from .models import LONGEST_CHAT_MESSAGE, Table
from .services import chat, matchmaking, rematches, seating
from .storage import store
from .wording.house_rules import NAMES_AND_EFFECTS

# Seats, mode and target. Few, so that those who are waiting find each other.
_QUICK_GAMES = ((2, "deals", 1), (2, "deals", 3), (2, "points", 101), (4, "deals", 1))


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    games = [(seats, Table(mode=mode, target=target)) for seats, mode, target in _QUICK_GAMES]
    context = {**Lobby.for_a_page().lists_for(request.user), "quick_games": games}
    return render(request, "games/lobby.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", {"house_rules": NAMES_AND_EFFECTS})


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    def open_it(form: NewTableForm) -> Table:
        return seating.open_table(
            host=signed_in(request),
            terms=form.terms,
            bots=form.cleaned_data["bots"],
            bot_level=form.cleaned_data["level"],
            is_private=form.cleaned_data["private"],
        )

    return _table_form(request, open_it)


@player_action
def play_now(request: HttpRequest) -> HttpResponse:
    def queue_up(form: NewTableForm) -> Table:
        return matchmaking.play_now(user=signed_in(request), terms=form.terms)

    return _table_form(request, queue_up)


def _table_form(request: HttpRequest, seat: Callable[[NewTableForm], Table]) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewTableForm(data, initial={"private": "private" in request.GET})
    if form.is_valid():
        with shown_on(form):
            return redirect(seat(form))
    return render(request, "games/new.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    """An empty table. Everything on it arrives by the socket."""
    table = get_object_or_404(Table.objects.defer("seed"), code=code)
    context = {"table": table, "phrases": chat.PHRASES, "longest_message": LONGEST_CHAT_MESSAGE}
    return render(request, _template(table, "table.html"), context)


def _template(table: Table, name: str) -> str:
    """Whoever arranges tables has templates of the same names, which extend these."""
    return f"{settings.ARRANGED_TABLE_TEMPLATES if table.is_arranged else 'games'}/{name}"


def _table_action(act: Callable[[Table, User], Table | str]) -> View:
    """A POST that leads to where `act` says."""

    @player_action
    def view(request: HttpRequest, code: str) -> HttpResponse:
        table = get_object_or_404(Table, code=code)
        return redirect(act(table, signed_in(request)))

    return view


@_table_action
def join(table: Table, user: User) -> Table:
    seating.join(table=table, user=user)
    return table


@_table_action
def leave(table: Table, user: User) -> str:
    seating.leave(code=table.code, user=user)
    return "lobby"


@_table_action
def add_bots(table: Table, user: User) -> Table:
    seating.fill_with_bots(code=table.code, user=user)
    return table


@_table_action
def rematch(table: Table, user: User) -> Table:
    return rematches.ask(code=table.code, user=user)


@require_safe
def game_record(request: HttpRequest, code: str) -> JsonResponse:
    table = get_object_or_404(Table, code=code)
    state = store.load(code)
    if state.status is not Status.FINISHED or state.match is None:
        return JsonResponse(
            {"error": gettext("There is a record once a match is over.")}, status=404
        )
    return JsonResponse(record(state, store.events(table.pk)), json_dumps_params={"indent": 1})


@require_safe
def replay_page(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Table, code=code)
    state = store.load(code)
    if state.status is not Status.FINISHED or state.match is None:
        messages.error(request, gettext("There is a replay once a match is over."))
        return redirect(table)
    replay, asked = Replay.of(table.pk, state), request.GET.get("move", "0")
    if not (asked.isdecimal() and len(asked) < 9 and int(asked) <= replay.length):
        raise Http404
    context = {"table": table, "winners": table.seats.filter(place=1).select_related("user")}
    return render(request, _template(table, "replay.html"), context | replay.page(int(asked)))
