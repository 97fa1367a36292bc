import re
from email import message_from_string, policy

import pytest
from django.test import Client

from games.storage import store
from portal.attention.models import Attention
from portal.notifications import turn_mail
from portal.notifications.models import AwaitedTurn, NotificationSettings
from tests.support.friend_scenes import let_turns_wait, quiet_from_now, wishes
from tests.support.smtp import mail_server
from tests.support.staging import browser_of, make_move, player, started_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def server(settings):
    with mail_server() as running:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.HAS_MAIL_SERVER = True
        settings.EMAIL_HOST, settings.EMAIL_PORT = running.server_address
        ask_for_mail("anna")
        yield running


def ask_for_mail(name):
    fields = {"wants_mail": "on", "quiet_from": 23, "quiet_to": 8}
    browser_of(name, accept_language="it").post("/settings/notifications/", fields)


def pass_the_turn_to(name, code):
    while (state := store.load(code)).players[state.turn].person.name != name:
        make_move(code)
    return code


def annas_turn(opponent="bruno"):
    return pass_the_turn_to("anna", started_table(["anna", opponent], clock="none"))


def hours_later(hours):
    let_turns_wait(hours)
    for user_id in turn_mail.due():
        turn_mail.try_to_send(user_id)


def letters(server):
    return [message_from_string(text, policy=policy.default) for text in server.letters]


def test_after_six_hours_one_mail_names_every_match_that_waits(server):
    first = annas_turn()
    hours_later(5)
    second, played = annas_turn("carla"), pass_the_turn_to("dario", annas_turn("dario"))
    assert server.letters == []
    hours_later(1)
    hours_later(48)
    [letter] = letters(server)
    assert (letter["To"], letter["Subject"]) == ("anna@example.com", "[Scala 40] Tocca a te")
    links = re.findall(r"http://testserver/tables/(\w+)/", letter.get_content())
    assert (links, played in links) == ([first, second], False)


def test_a_new_turn_starts_the_wait_again_and_a_played_one_is_not_mailed(server):
    code = annas_turn()
    hours_later(5)
    pass_the_turn_to("anna", pass_the_turn_to("bruno", code))
    hours_later(5)
    pass_the_turn_to("bruno", code)
    hours_later(5)
    assert (server.letters, AwaitedTurn.objects.count()) == ([], 0)


def test_nobody_is_mailed_unasked(server):
    pass_the_turn_to("bruno", annas_turn())
    assert not AwaitedTurn.objects.filter(user=player("bruno")).exists()


def test_a_turn_that_is_waiting_already_counts_from_the_asking(server):
    pass_the_turn_to("bruno", annas_turn())
    ask_for_mail("bruno")
    hours_later(6)
    assert [letter["To"] for letter in letters(server)] == ["bruno@example.com"]


def test_it_is_not_offered_where_mail_would_only_be_printed():
    ask_for_mail("anna")
    assert "Mail me" not in browser_of("anna").get("/settings/notifications/").text
    assert not NotificationSettings.objects.get().wants_mail


def test_it_waits_for_the_morning_and_until_its_reader_has_gone(server):
    annas_turn()
    quiet_from_now("anna")
    hours_later(6)
    wishes("anna")
    Attention.objects.create(user=player("anna"), process="web.a")
    hours_later(4)
    assert server.letters == []
    Attention.objects.all().delete()
    hours_later(1)
    assert len(server.letters) == 1


@pytest.mark.parametrize(("refusals", "sent"), [(5, 1), (6, 0)])
def test_a_mail_that_is_refused_is_tried_six_times(server, refusals, sent):
    annas_turn()
    server.refusals_left = refusals
    for _ in range(8):
        hours_later(6)
    assert (len(server.letters), AwaitedTurn.objects.count()) == (sent, 0)


def test_one_click_stops_it_with_no_sign_in_and_opening_the_link_does_not(server):
    code = annas_turn()
    hours_later(6)
    [letter] = letters(server)
    link = re.search(r"^List-Unsubscribe:\s+<(\S+)>", server.letters[0], re.M)[1]
    assert link in letter.get_content()
    mail_program = Client(enforce_csrf_checks=True)
    assert "Stop this mail" in mail_program.get(link).text
    assert mail_program.post(link[:-3] + "/").status_code == 404
    assert NotificationSettings.objects.get().wants_mail
    pass_the_turn_to("anna", pass_the_turn_to("bruno", code))
    for _ in range(2):
        done = mail_program.post(link, dict([letter["List-Unsubscribe-Post"].split("=")]))
        assert "no more mail" in done.text
    hours_later(6)
    assert len(server.letters) == 1
