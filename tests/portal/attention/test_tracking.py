import pytest
from django.utils import timezone

from games.liveness.heartbeat import THIS_PROCESS
from games.models import Heartbeat
from portal.attention.models import Attention
from portal.attention.tracking import LINGER_SECONDS, Tracker
from tests.support.staging import player

pytestmark = pytest.mark.django_db


def looking():
    return sorted(Attention.objects.values_list("user__username", flat=True))


def test_someone_is_looking_until_a_moment_after_their_last_page_goes(django_assert_num_queries):
    tracker = Tracker()
    for page in ("phone", "desk"):
        tracker.note_in_sight(page, player("anna").pk)
    tracker.record(now=0)
    tracker.note_out_of_sight("phone")
    with django_assert_num_queries(0):
        tracker.record(now=100)
    tracker.note_out_of_sight("desk")
    tracker.record(now=101)
    assert looking() == ["anna"]
    tracker.record(now=100 + LINGER_SECONDS)
    assert looking() == []


def test_a_dead_processs_rows_go_and_a_living_ones_come_back():
    for name in (THIS_PROCESS, "web.living"):
        Heartbeat.objects.create(name=name, beat_at=timezone.now())
    tracker = Tracker()
    tracker.note_in_sight("phone", player("anna").pk)
    tracker.record(now=0)
    Attention.objects.all().delete()
    for name, process in (("bruno", "web.dead"), ("carla", "web.living")):
        Attention.objects.create(user=player(name), process=process)
    tracker.mend()
    tracker.record(now=1)
    assert looking() == ["anna", "carla"]
