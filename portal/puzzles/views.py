from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from portal.refusals import Refusal

from . import results, stock
from .models import Puzzle, today
from .solvers import Solver, with_solver

_DAYS_A_PAGE = 28


@require_safe
@with_solver
def page(request: HttpRequest, solver: Solver, key: str = "") -> HttpResponse:
    puzzle = _puzzle_or_404(key) if key else stock.todays_puzzle()
    context = {"puzzle": puzzle, "socket": f"/ws/puzzles/{puzzle.key}/"}
    return render(request, "puzzles/puzzle.html", context)


@require_safe
@with_solver
def archive(request: HttpRequest, solver: Solver) -> HttpResponse:
    stock.todays_puzzle()
    days = Paginator(Puzzle.objects.days_so_far(), _DAYS_A_PAGE).get_page(request.GET.get("page"))
    own = {result.puzzle_id: result for result in solver.results.filter(puzzle__in=list(days))}
    context = {
        "page": days,
        "rows": [(puzzle, own.get(puzzle.pk)) for puzzle in days],
        "streak": results.streak(solver),
        "solved": solver.results.filter(is_solved=True).count(),
    }
    return render(request, "puzzles/archive.html", context)


@require_POST
@with_solver
def give_up(request: HttpRequest, solver: Solver, key: str) -> HttpResponse:
    puzzle = _puzzle_or_404(key)
    try:
        results.give_up(solver, puzzle)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(puzzle)


@require_POST
@with_solver
def another(request: HttpRequest, solver: Solver, key: str = "") -> HttpResponse:
    """The next extra one that the reader has not finished; after the last, any that is left."""
    finished = solver.results.filter(finished_at__isnull=False).values("puzzle")
    left, after = Puzzle.objects.exclude(pk__in=finished), 0
    if key:
        current = _puzzle_or_404(key)
        left, after = left.exclude(pk=current.pk), current.number or 0
    extras = left.filter(number__isnull=False).order_by("number")
    puzzle = extras.filter(number__gt=after).first()
    if puzzle := puzzle or stock.one_more_extra() or extras.first() or left.days_so_far().first():
        return redirect(puzzle)
    messages.info(request, gettext("You have played them all. There is a new one tomorrow."))
    return redirect("puzzles")


def _puzzle_or_404(key: str) -> Puzzle:
    if key == str(today()):
        return stock.todays_puzzle()
    if puzzle := Puzzle.objects.published_as(key):
        return puzzle
    raise Http404
