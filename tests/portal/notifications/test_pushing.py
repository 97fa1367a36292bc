"""From what happens to what a stand-in service has checked and decrypted."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Table
from games.services import play, seating
from games.storage import store
from portal.attention.models import Attention
from portal.friends.models import Challenge
from portal.notifications import keys, occasions, push_services, pushing
from portal.notifications.models import Kind, NotificationSettings, Push, Subscription
from portal.players import blocking
from portal.refusals import Refusal
from tests.support.friend_scenes import befriend, challenge, quiet_from_now, wishes
from tests.support.guests import invitation
from tests.support.push_service import push_service
from tests.support.staging import browser_of, make_move, player, sanction, started_table
from tests.support.table_scenes import event_with, start_event
from tournaments.entries import registration
from tournaments.lifecycle import running
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


@pytest.fixture
def service(settings):
    with push_service() as running_service:
        settings.PUSH_SERVICES = [running_service.url]
        yield running_service


@pytest.fixture
def new_phone(service):
    def new_phone(name="anna", **headers):
        device = service.new_device(keys.public_key())
        device.browser = browser_of(name, **headers)
        device.browser.post("/push/subscriptions/", device.subscription, "application/json")
        wishes(name)
        return device

    return new_phone


@pytest.fixture
def phone(new_phone):
    return new_phone()


def sweep():
    occasions.note_the_check_ins()
    occasions.note_the_event_tables()
    for due in pushing.due().values():
        for key in due:
            pushing.try_to_send(key)


def time_passes():
    Push.objects.exclude(due_at=None).update(due_at=timezone.now())
    Subscription.objects.update(resting_until=None)
    sweep()


def seconds_to_next_try():
    return (Push.objects.get().due_at - timezone.now()).total_seconds()


def to_move(code):
    state = store.load(code)
    return state.players[state.turn].person.name


def play_until_it_is(name, code):
    while to_move(code) != name:
        make_move(code)


# Each returns the page that it is about, and a way to make it untrue.


def turn():
    play_until_it_is("anna", code := started_table(["anna", "bruno"], clock="none"))
    return f"/tables/{code}/", lambda: play_until_it_is("bruno", code)


def challenged():
    code = challenge("bruno", ["anna"])
    return f"/tables/{code}/", lambda: seating.leave(code=code, user=player("bruno"))


def friend():
    befriend("anna", ["bruno"])
    seating.join(table=(table := invitation("anna", seats=3)), user=player("bruno"))
    return table.get_absolute_url(), lambda: seating.leave(code=table.code, user=player("bruno"))


def check_in():
    pk = event_with(["anna", "bruno"], starts_in=1200, check_in_minutes=10)
    occasions.note_the_check_ins()
    assert not Push.objects.exists()
    Tournament.objects.update(starts_at=timezone.now() + timedelta(seconds=500))
    occasions.note_the_check_ins()
    return f"/tournaments/{pk}/", lambda: registration.check_in(
        tournament_id=pk, user=player("anna")
    )


def event_table():
    start_event(pk := event_with(["anna", "bruno"]))
    running.advance(pk)
    occasions.note_the_event_tables()
    code = Table.objects.get().code
    return f"/tables/{code}/", lambda: play.ready(code=code, user=player("anna"), cut="cut")


OCCASIONS = {
    Kind.TURN: turn,
    Kind.CHALLENGE: challenged,
    Kind.FRIEND: friend,
    Kind.CHECK_IN: check_in,
    Kind.EVENT_TABLE: event_table,
}
each_kind = pytest.mark.parametrize("kind", Kind.values)


@pytest.mark.parametrize(
    ("kind", "title", "seconds"),
    [
        ("turn", "Your turn at Scala 40", 86400),
        ("challenge", "bruno challenges you at Scala 40", 86400),
        ("friend", "bruno has sat down at your table", 3600),
        ("check_in", "Check-in is open for Coppa.", 500),
        ("event_table", "Your table in Coppa is ready.", 180),
    ],
)
def test_each_is_sent_once_with_its_page_and_lives_no_longer_than_it_can_be_true(
    phone, kind, title, seconds
):
    page, make_untrue = OCCASIONS[kind]()
    sweep()
    time_passes()
    [push] = phone.got
    assert (push.title, push.url) == (title, page)
    assert seconds - 30 < push.ttl <= seconds
    assert Client().get(push.check).json() == {"is_true": True}
    make_untrue()
    assert Client().get(push.check).json() == {"is_true": False}


@each_kind
def test_none_is_sent_that_has_stopped_being_true(phone, kind):
    OCCASIONS[kind]()[1]()
    assert Push.objects.get().kind == kind
    sweep()
    assert phone.tries == 0


@each_kind
def test_none_is_sent_to_someone_who_is_looking(phone, kind):
    Attention.objects.create(user=player("anna"), process="web.a")
    OCCASIONS[kind]()
    sweep()
    time_passes()
    assert phone.tries == 0
    Attention.objects.all().delete()
    time_passes()
    assert phone.tries == (kind != Kind.FRIEND)


@each_kind
def test_each_can_be_turned_off(phone, kind):
    others = [each for each in Kind.values if each != kind]
    phone.browser.post(
        "/settings/notifications/", {"kinds": others, "quiet_from": 1, "quiet_to": 2}
    )
    assert NotificationSettings.objects.get().kinds_off == [kind]
    OCCASIONS[kind]()
    sweep()
    assert phone.tries == 0


@each_kind
def test_quiet_hours_hold_back_all_but_a_tournaments_call(phone, kind):
    quiet_from_now("anna")
    OCCASIONS[kind]()
    sweep()
    if kind in (Kind.CHECK_IN, Kind.EVENT_TABLE):
        assert phone.tries == 1
    else:
        assert phone.tries == 0
        assert timezone.localtime(Push.objects.get().due_at).hour == (
            NotificationSettings.objects.get().quiet_to
        )


def test_a_service_does_not_keep_one_into_the_quiet_hours(phone):
    quiet_from_now("anna", in_hours=2)
    turn()
    sweep()
    assert 0 < phone.got[0].ttl <= 3 * 3600


@pytest.mark.parametrize(
    ("hours", "zone", "now", "ends"),
    [
        ((23, 8), "Europe/Rome", "2026-12-01 21:59", None),
        ((23, 8), "Europe/Rome", "2026-12-01 22:00", "2026-12-02 07:00"),
        ((23, 8), "Europe/Rome", "2026-12-02 06:59", "2026-12-02 07:00"),
        ((23, 8), "Europe/Rome", "2026-12-02 07:00", None),
        ((23, 8), "Europe/Rome", "2027-03-27 23:00", "2027-03-28 06:00"),
        ((23, 8), "America/New_York", "2026-12-01 22:00", None),
        ((14, 16), "Europe/Rome", "2026-12-01 13:30", "2026-12-01 15:00"),
        ((14, 16), "Europe/Rome", "2026-12-01 23:30", None),
    ],
)
def test_when_the_quiet_hours_end(hours, zone, now, ends):
    def moment(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=UTC)

    chosen = NotificationSettings(quiet_from=hours[0], quiet_to=hours[1], time_zone=zone)
    assert chosen.quiet_until(moment(now)) == moment(ends)


def test_quiet_hours_of_no_length_are_refused(phone):
    fields = {"has_quiet_hours": "on", "quiet_from": 8, "quiet_to": 8}
    answer = phone.browser.post("/settings/notifications/", fields)
    assert (answer.status_code, "another hour" in answer.text) == (400, True)


def test_a_table_has_one_topic_and_a_later_push_replaces_one_that_is_waiting(phone):
    code = challenge("bruno", ["anna"])
    sweep()
    seating.join(table=Table.objects.get(), user=player("anna"))
    for name in ("anna", "bruno"):
        play.ready(code=code, user=player(name), cut="cut")
    for name in ("anna", "bruno", "anna"):
        play_until_it_is(name, code)
    turn()
    sweep()
    first, second, other = phone.got
    assert (first.topic, first.tag) == (second.topic, second.tag)
    assert other.topic != first.topic
    assert Client().get(first.check).json() == {"is_true": False}


def test_a_draw_is_no_new_turn_and_no_card_is_in_a_push(phone):
    code = turn()[0].split("/")[2]
    sweep()
    make_move(code, "draw")
    sweep()
    [push] = phone.got
    assert set(push.payload) == {"title", "body", "url", "tag", "lang", "if_outdated", "check"}
    assert push.body == "In your match with bruno."
    assert not re.search(r"\b(?:[2-9AJQK]|10)[CDHS]\b", str(push.payload))


def test_a_clock_the_computer_and_a_stranger_who_sits_down_are_worth_no_push(phone):
    play_until_it_is("anna", started_table(["anna", "bruno"]))
    play_until_it_is("anna", started_table(["anna"], bots=1, clock="none"))
    seating.join(table=invitation("anna", seats=3), user=player("ugo"))
    assert not Push.objects.exists()


@pytest.mark.parametrize(
    "silence",
    [
        lambda: blocking.set_blocked(user=player("anna"), other=player("bruno"), is_blocked=True),
        lambda: sanction("anna", "ban"),
    ],
)
@pytest.mark.parametrize("occasion", [challenged, friend])
def test_a_block_or_a_ban_stops_it(phone, occasion, silence):
    occasion()
    silence()
    sweep()
    assert phone.tries == 0


def test_a_check_in_that_opens_again_is_told_again(phone):
    check_in()
    for seconds in (500, 9000, 400):
        Tournament.objects.update(starts_at=timezone.now() + timedelta(seconds=seconds))
        sweep()
    assert len(phone.got) == 2


@each_kind
def test_each_device_is_told_in_its_language(new_phone, kind):
    english, italian = new_phone(), new_phone(accept_language="it")
    OCCASIONS[kind]()
    sweep()
    [one], [other] = english.got, italian.got
    assert (one.lang, other.lang) == ("en", "it")
    assert one.title != other.title
    assert one.body != other.body


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_its_service_no_longer_knows_ends(phone, status):
    phone.answers = [(status, {})]
    turn()
    sweep()
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("is_a_date", [False, True])
def test_after_a_429_the_device_gets_nothing_until_the_time_that_was_asked(phone, is_a_date):
    later = format_datetime(timezone.now() + timedelta(seconds=300), usegmt=True)
    phone.answers = [(429, {"Retry-After": later if is_a_date else "300"})]
    turn()
    sweep()
    assert 270 < seconds_to_next_try() <= 300
    challenged()
    sweep()
    assert phone.tries == 1
    time_passes()
    assert len(phone.got) == 2


def test_an_outage_is_tried_again_ever_more_slowly_and_then_given_up(phone):
    phone.answers = [(429, {"Retry-After": "soon"}), *[(503, {})] * 9]
    turn()
    pauses = []
    while Push.objects.get().due_at:
        pauses.append(seconds_to_next_try())
        time_passes()
    assert (phone.tries, pauses) == (6, sorted(pauses))
    assert Subscription.objects.get().last_outcome == "HTTP 503"


def test_a_redirect_is_not_followed(service, new_phone):
    phone, elsewhere = new_phone(), service.new_device(keys.public_key())
    phone.answers = [(307, {"Location": elsewhere.endpoint})]
    turn()
    sweep()
    time_passes()
    assert service.paths == ["/send/0"]


def test_a_service_that_has_left_the_setting_is_not_connected_to(service, phone, settings):
    turn()
    settings.PUSH_SERVICES = []
    sweep()
    assert service.paths == []


def test_a_push_under_another_key_is_refused_by_the_stand_in_and_staff_can_see_it(phone, settings):
    settings.PUSH_KEY = "B" * 43
    turn()
    sweep()
    assert (phone.got, Subscription.objects.get().last_outcome) == ([], "HTTP 403")


def test_a_push_that_one_worker_is_sending_is_left_alone_by_another(phone, monkeypatch):
    turn()
    [[key]] = pushing.due().values()
    really_post = push_services.post

    def post_as_another_worker_comes(*arguments):
        monkeypatch.undo()
        pushing.try_to_send(key)
        return really_post(*arguments)

    monkeypatch.setattr(push_services, "post", post_as_another_worker_comes)
    pushing.try_to_send(key)
    assert phone.tries == 1


def test_a_kind_that_is_off_does_not_replace_one_that_is_on(phone):
    wishes("anna", kinds_off=["turn"])
    seating.join(
        table=Table.objects.get(code=(code := challenge("anna", ["bruno"]))), user=player("bruno")
    )
    for name in ("anna", "bruno"):
        play.ready(code=code, user=player(name), cut="cut")
    play_until_it_is("anna", code)
    sweep()
    assert phone.titles == ["bruno has sat down at your table"]


def test_challenging_again_later_calls_again_but_only_so_often(phone):
    for _ in range(5):
        for _ in range(2):
            challenged()
            sweep()
        Challenge.objects.update(called_at=timezone.now() - timedelta(minutes=11))
    assert (len(phone.got), Table.objects.count()) == (5, 1)
    with pytest.raises(Refusal, match="often today"):
        challenged()
