from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.models import ChatMessage, Table
from portal.celery import app
from portal.notices.models import Notice
from portal.players import tasks
from portal.players.models import Report
from tests.support.staging import player, started_table


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def said(text, days):
    table = Table.objects.get(code=started_table(["anna", "bruno"]))
    line = table.chat.create(user=player("anna"), text=text, is_from_watcher=False)
    ChatMessage.objects.filter(pk=line.pk).update(created_at=days_ago(days))
    return line


def test_chat_and_unread_notices_go_after_ninety_days_but_not_an_open_reports_evidence(
    db, monkeypatch
):
    monkeypatch.setattr(tasks, "_DELETED_AT_ONCE", 1)
    said("recent", 89), said("old", 91)
    for text, is_open in (("to be judged", True), ("judged", False)):
        parties = {"reporter": player("bruno"), "subject": player("anna")}
        Report.objects.create(**parties, message=said(text, 200), is_open=is_open)
    for days in (89, 91):
        Notice.objects.create(user=player("anna"), about=days, happened_at=days_ago(days))

    tasks.forget_old_talk.apply().get()
    assert {line.text for line in ChatMessage.objects.all()} == {"recent", "to be judged"}
    assert [notice.about for notice in Notice.objects.all()] == ["89"]
    assert Report.objects.count() == 2


def test_beat_asks_for_it_and_a_worker_knows_every_task_that_beat_asks_for():
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    app.loader.import_default_modules()
    assert tasks.forget_old_talk.name in scheduled <= set(app.tasks)
