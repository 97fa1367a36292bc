"""What it means to friends and challengers that someone has sat down, or got up."""

from dataclasses import dataclass

from django.urls import reverse

from games.services import presence
from games.services.notices import about
from games.storage.table_facts import WaitingRoomChanged
from games.table.state import Person, Status, TableState
from portal.notices.models import Notice
from portal.notices.services import refresh_pages, take_back, tell
from portal.realtime.facts import before_commit, report

from .models import Challenge, Friendship

_SAT_DOWN = "friend_sat_down"


@dataclass(frozen=True)
class FriendSatDown:
    """Or someone whom these people had challenged."""

    table_id: int
    code: str
    friend_id: int
    user_ids: frozenset[int]


def about_the_no(code: str, invited_id: int) -> str:
    return f"{about(code)}:declined:{invited_id}"


@before_commit(WaitingRoomChanged)
def follow_the_seats(fact: WaitingRoomChanged) -> None:
    table = fact.table
    if table.setup.arranged:
        return
    challenges = list(Challenge.objects.filter(table=fact.table_id))
    refresh_pages([challenge.invited_id for challenge in challenges])
    people = {player.person.id for player in table.players if not player.person.is_bot}
    for challenge in challenges:
        _keep_up_to_date(challenge, table, people)
    if not fact.arrivals and table.status is Status.WAITING:
        _take_back_word_of_those_who_left(table, people)
    for person in fact.arrivals:
        accepted = [each for each in challenges if each.invited_id == person.id]
        if not person.is_bot and people - {person.id}:
            friends = Friendship.objects.filter(user=person.id, friend__in=people)
            told = {*friends.values_list("friend", flat=True), *(c.challenger_id for c in accepted)}
            _tell_of(person, told & people, fact)


def _keep_up_to_date(challenge: Challenge, table: TableState, people: set[int]) -> None:
    """Sitting down accepts it also after a no."""
    row, has_come = Challenge.objects.filter(pk=challenge.pk), challenge.invited_id in people
    is_over = table.status is not Status.WAITING
    if has_come and challenge.answer != Challenge.Answer.ACCEPTED:
        row.update(answer=Challenge.Answer.ACCEPTED)
    elif not challenge.answer and (is_over or challenge.challenger_id not in people):
        row.update(answer=Challenge.Answer.WITHDRAWN)
    if challenge.answer == Challenge.Answer.DECLINED and (has_come or is_over):
        the_no = about_the_no(table.setup.code, challenge.invited_id)
        take_back([challenge.challenger_id], about=the_no)


def _tell_of(person: Person, user_ids: set[int], fact: WaitingRoomChanged) -> None:
    if not user_ids:
        return
    table, code = fact.table, fact.table.setup.code
    report(FriendSatDown(fact.table_id, code, person.id, frozenset(user_ids)))
    # A full table with a clock calls its players itself.
    if not (table.is_full and table.setup.is_timed):
        elsewhere = user_ids - set(presence.user_ids(code))
        link = reverse("table", args=[code])
        tell(list(elsewhere), _SAT_DOWN, about=about(code), link=link, person_id=person.id)


def _take_back_word_of_those_who_left(table: TableState, people: set[int]) -> None:
    subject = about(table.setup.code)
    told = Notice.objects.filter(user__in=people, about=subject, kind=_SAT_DOWN)
    take_back(list(told.exclude(person__in=people).values_list("user", flat=True)), about=subject)
