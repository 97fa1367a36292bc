"""Nobody judges their own case, staff are offered what works, and players are told."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from games.models import Table
from games.services import chat
from portal.players.models import Report
from portal.realtime.hub import hub
from portal.wallet.selectors import balance
from tests.support.people_scenes import resign_in_turn, say, told
from tests.support.staging import (
    browser_of,
    player,
    running_tournament,
    staff,
    started_table,
    superuser,
    tournament,
)
from tournaments.models import Series

pytestmark = pytest.mark.django_db


@pytest.fixture
def moderator():
    return browser_of(staff("mod", "Moderator"))


def on_player(name, page):
    return f"/admin/accounts/user/{player(name).pk}/{page}/"


def on_table(code, page):
    return f"/admin/games/table/{Table.objects.get(code=code).pk}/{page}/"


def report(by, about):
    made = Report.objects.create(reporter=player(by), subject=player(about), text="a bully")
    return f"/admin/players/report/{made.pk}"


def assert_refused(client, path, why):
    """No button, no form, and a form that is sent all the same does nothing."""
    assert path not in client.get(urljoin(path, "../../change/")).text
    for answer in (client.get(path, follow=True), client.post(path, {"reason": "x"}, follow=True)):
        assert why in answer.text
        assert 'name="reason"' not in answer.text
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize("name", ["mod", "boss"])
def test_a_report_is_kept_from_its_subject_by_every_route(moderator, name):
    superuser("boss")
    subject, judge = browser_of(name), browser_of(staff("judge", "Moderator"))
    path = report("whistler", name)

    def assert_hidden():
        for page in (
            *("/admin/", "/admin/players/report/", "/admin/players/report/?is_open__exact=1"),
            *(f"{path}/change/", f"{path}/history/", f"{path}/do/close/"),
            f"/admin/players/report/?subject={player(name).pk}",
            *("/admin/admin/logentry/", "/settings/my-data.json", on_player(name, "change")),
            *(f"/admin/admin/logentry/{entry.pk}/change/" for entry in LogEntry.objects.all()),
            "/admin/accounts/user/?reports_made__isnull=False",
        ):
            text = subject.get(page, follow=True).text
            assert not re.search("whistler|a bully|unfounded|Reports about", text), page

    assert_hidden()
    assert "Open reports: 0" in subject.get("/admin/").text
    assert subject.get("/admin/players/report/").context["cl"].full_result_count == 0
    subject.post(f"{path}/do/close/", {"reason": "nonsense"})
    assert f"whistler → {name}" in judge.get("/admin/").text
    judge.post(f"{path}/do/close/", {"reason": "unfounded"})
    assert Report.objects.get().outcome == "unfounded"
    assert_hidden()
    assert "unfounded" in browser_of(superuser("chief")).get("/admin/admin/logentry/").text


def test_staff_do_not_judge_their_own_complaint(moderator):
    path = report("mod", "bruno")
    assert_refused(moderator, f"{path}/do/close/", "You sent this report")
    for action in ("mute", "ban"):
        assert_refused(moderator, on_player("bruno", f"do/{action}"), "You have reported")


def test_staff_do_not_end_their_own_match_or_ban_their_opponent(moderator):
    say(code := started_table(["mod", "bruno"]), "bruno", "hello")
    for action in ("abort", "remove-chat"):
        assert_refused(moderator, on_table(code, f"do/{action}"), "You are seated")
    assert_refused(moderator, on_player("bruno", "do/ban"), "You are at a table")
    resign_in_turn(code, ["mod"])
    assert moderator.get(on_player("bruno", "do/ban")).status_code == 200


def test_a_sanction_on_staff_is_refused_before_the_form(moderator):
    for name in ("mod", superuser("boss")):
        assert_refused(moderator, on_player(name, "do/ban"), "Only a superuser")


def test_the_front_page_names_who_keeps_giving_up_to_whom_but_not_to_either(moderator):
    def leads(client):
        found = client.get("/admin/").context["quitters"]
        return [(lead["name"], lead["winner_name"], lead["times"]) for lead in found]

    for _ in range(3):
        assert leads(moderator) == []
        resign_in_turn(started_table(["anna", "feeder"]), ["feeder"])
        resign_in_turn(started_table(["mod", "helper"]), ["helper"])
        resign_in_turn(started_table(["learner"], bots=1), ["learner"])
    assert leads(moderator) == [("feeder", "anna", 3)]
    assert "feeder → anna" in moderator.get("/admin/").text
    assert ("helper", "mod", 3) in leads(browser_of(superuser("boss")))
    Table.objects.update(finished_at=timezone.now() - timedelta(days=8))
    assert leads(moderator) == []


def test_chat_lines_are_removed_for_players_logged_and_kept_for_staff(
    moderator, monkeypatch, django_capture_on_commit_callbacks
):
    code = started_table(["anna", "bruno"])
    path = on_table(code, "do/remove-chat")
    assert path not in moderator.get(on_table(code, "change")).text
    say(code, "anna", "hello")
    insult = say(code, "bruno", "<b>insult</b>")
    elsewhere = say(started_table(["anna", "bruno"]), "anna", "another table")
    assert "bruno: &lt;b&gt;insult" in moderator.get(path).text
    assert "valid choice" in moderator.post(path, {"lines": elsewhere, "reason": "x"}).text

    sent = []
    monkeypatch.setattr(hub, "send", lambda *message: sent.append(message))
    with django_capture_on_commit_callbacks(execute=True):
        moderator.post(path, {"lines": insult, "reason": "rude"})
    assert (f"table.{code}", {"type": "chat_removed", "ids": [insult]}) in sent
    assert [line["text"] for line in chat.history(code, with_watchers=True)] == ["hello"]
    logged = LogEntry.objects.get().change_message
    assert logged == f"Remove chat lines. Chat lines: {insult}; Reason: rude"
    assert "insult" in moderator.get(report("anna", "bruno") + "/change/").text
    assert ("removed something" in told("bruno"), told("anna")) == (True, "")


def test_no_chips_are_refused_and_some_are_told_of(admin_client):
    path, fields = on_player("anna", "do/chips"), {"reason": "a gift", "key": "k"}
    assert "change nothing" in admin_client.post(path, fields | {"change": 0}).text
    assert (LogEntry.objects.count(), told("anna")) == (0, "")
    admin_client.post(path, fields | {"change": 50})
    assert (balance(player("anna")), "+50.\nReason: <bdi>a gift" in told("anna")) == (1050, True)


def test_a_mute_is_told_of_when_it_starts_and_when_it_runs_out(moderator):
    moderator.post(on_player("anna", "do/mute"), {"reason": "<spam>", "hours": 2})
    ends_at = player("anna").muted_until
    during = told("anna", at=ends_at - timedelta(seconds=1))
    assert all(text in during for text in ("&lt;spam&gt;", ends_at.isoformat(timespec="seconds")))
    assert ("is over" in during, "is over" in told("anna", at=ends_at)) == (False, True)


def test_a_mute_that_is_made_longer_or_lifted_leaves_no_untrue_notice(moderator):
    for hours in (2, ""):
        moderator.post(on_player("anna", "do/mute"), {"reason": "spam", "hours": hours})
    assert ("until they lift it" in told("anna"), "is over" in told("anna")) == (True, False)
    moderator.post(on_player("anna", "do/unmute"), {"reason": "sorry"})
    assert told("anna", at=timezone.now()) == told("anna")
    assert ("muted you" in told("anna"), "is over" in told("anna")) == (False, True)


def test_a_reporter_is_told_of_the_closing_but_not_what_staff_noted(moderator):
    moderator.post(report("anna", "bruno") + "/do/close/", {"reason": "a fusspot"})
    assert ("dealt with" in told("anna"), "fusspot" in told("anna")) == (True, False)
    assert told("bruno") == ""


def test_the_front_page_leads_a_director_to_the_controls_of_their_own_events():
    director = staff("director", "Tournament director")
    mine = running_tournament(2, director=player(director))
    anothers = running_tournament(2, stem="elsewhere")
    page = browser_of(director).get("/admin/").text
    assert f'href="/admin/tournaments/tournament/{mine}/change/"' in page
    assert f'href="/tournaments/{anothers}/"' in page


@pytest.mark.parametrize("group", ["Moderator", "Tournament director"])
def test_every_link_that_staff_are_shown_opens(group):
    me = player(staff("me", group))
    running_tournament(2, director=me)
    running_tournament(2, stem="elsewhere")
    tournament(director=me, starts_in=9000)
    Series.objects.create(name="Club", director=me, weekdays=[0], at="21:00")
    say(started_table(["anna", "bruno"]), "bruno", "hello")
    report("anna", "bruno")
    client, seen, waiting = browser_of("me"), {"/admin/"}, ["/admin/"]
    while waiting:
        answer = client.get(path := waiting.pop(), follow=True)
        assert answer.status_code == 200, path
        assert b'class="error"' not in answer.content, path
        assert "doesn’t exist".encode() not in answer.content, path
        if answer.request["PATH_INFO"].startswith("/admin/"):
            links = re.findall(r'<a [^>]*href="(/[^"]*)"', answer.text)
            found = {urlsplit(unescape(link)).path for link in links} - seen
            seen |= found
            waiting += found
    assert len(seen) > 20
