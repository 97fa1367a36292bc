"""The coach's job: every decision of a finished match, a short spell of work at a time.

Only the oldest review is ever worked on, so all of them together take half a core at most.
"""

import time
from dataclasses import dataclass
from datetime import timedelta
from typing import TypedDict

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from games.models import Review, Table
from games.scala40.cards import JOKER
from games.scala40.findings import Facts
from games.scala40.judgement.luck import share_of_hands_beaten
from games.scala40.judgement.review import review as judge_the_move
from games.scala40.notation import DRAW
from games.storage import store
from games.table.record import Moment, deals_as_dealt
from games.table.state import Kind, TableState
from portal.realtime.facts import report
from portal.refusals import Refusal

from .history import History

SPELL_SECONDS = 0.15
MOST_WAITING = 200

_A_LOST_WORKER = timedelta(seconds=10)
_MOST_TRIES = 3


class Remark(TypedDict):
    """A `Finding`, with where it was made and the other seat that it speaks of."""

    step: int
    seat: int
    deal: int
    move: str
    by_a_stand_in: bool
    mark: str
    better: str
    cost: float
    why: str
    facts: Facts
    about: int


class Luck(TypedDict):
    # For each deal, the share of all hands that this seat's was better than.
    hands: list[float]
    jokers: int


@dataclass(frozen=True)
class ReviewAsked:
    pass


def waiting() -> QuerySet[Review]:
    return Review.objects.filter(finished_at=None).order_by("pk")


@transaction.atomic
def ask(table: Table) -> Review:
    """Asking twice is asking once. One that has failed is begun again, behind the others."""
    if not History.is_kept_for(store.load(table.code)):
        raise Refusal("not_over", gettext("There is a review once a match is over."))
    if waiting()[:MOST_WAITING].count() == MOST_WAITING:
        raise Refusal("busy", gettext("The coach is very busy. Ask again in a few minutes."))
    Review.objects.filter(table=table, has_failed=True).delete()
    review, _ = Review.objects.get_or_create(table=table)
    report(ReviewAsked())
    return review


def work_for_a_spell() -> bool:
    """Whether it did. It does not if there is nothing to do, or another worker is doing it."""
    review, now = waiting().select_related("table").first(), timezone.now()
    if review is None:
        return False
    row = waiting().filter(pk=review.pk, steps_done=review.steps_done)
    tries = F("tries_without_progress") + 1
    free = row.filter(busy_until__lte=now)
    if not free.update(busy_until=now + _A_LOST_WORKER, tries_without_progress=tries):
        return False
    if review.tries_without_progress >= _MOST_TRIES:
        row.update(has_failed=True, finished_at=now)
        return True
    state = store.load(review.table.code)
    history = History.of(review.table.pk, state)
    done, remarks = _judge_some(history, after=review.steps_done)
    is_done = done == len(history.moments)
    row.update(
        steps_done=done,
        steps=len(history.moments),
        remarks=[*review.remarks, *remarks],
        luck=_luck(state, history) if is_done else [],
        busy_until=timezone.now() + timedelta(seconds=SPELL_SECONDS / 2),
        tries_without_progress=0,
        finished_at=timezone.now() if is_done else None,
    )
    return True


def _judge_some(history: History, *, after: int) -> tuple[int, list[Remark]]:
    until, step, remarks = time.monotonic() + SPELL_SECONDS, after, []
    for step, moment in enumerate(history.moments[after:], start=after + 1):
        if remark := _remark(step, moment, by_a_stand_in=step in history.stand_in_steps):
            remarks.append(remark)
        if time.monotonic() >= until:
            break
    return step, remarks


def _remark(step: int, moment: Moment, *, by_a_stand_in: bool) -> Remark | None:
    entry, before, _ = moment
    if entry.kind != Kind.MOVE or before.choosing:
        return None
    seat, deal = before.turn, before.deal
    if not (finding := judge_the_move(before.position(seat), entry.move)):
        return None
    return Remark(
        step=step,
        seat=seat,
        deal=deal.number,
        move=entry.move,
        by_a_stand_in=by_a_stand_in,
        mark=finding.mark,
        better=finding.better,
        cost=round(finding.cost, 3),
        why=finding.why,
        facts=finding.facts,
        about=deal.order_from(seat)[finding.about],
    )


def _luck(state: TableState, history: History) -> list[Luck]:
    seats = [Luck(hands=[], jokers=0) for _ in state.players]
    for deal in deals_as_dealt(state, history.moments):
        for seat, hand in deal.hands.items():
            seats[seat]["hands"].append(share_of_hands_beaten(hand))
            seats[seat]["jokers"] += hand.count(JOKER)
    for entry, before, _ in history.moments:
        is_passed = entry.kind == Kind.TIMEOUT and not (before.choosing or before.deal.drawn)
        if entry.move == DRAW or is_passed:
            seats[before.turn]["jokers"] += before.deal.stock[0] == JOKER
    return seats
