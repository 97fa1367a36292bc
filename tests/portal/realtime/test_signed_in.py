from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from portal.accounts.models import User
from portal.realtime.signed_in import users_of
from tests.support.staging import browser_of, sanction


def as_a_page_sees(key):
    request = HttpRequest()
    request.session = SessionStore(key)
    return get_user(request)


def test_sockets_know_people_exactly_as_pages_do_in_two_queries(db, django_assert_num_queries):
    cases = ["anna", "bruno", "banned", "closed", "new_password", "expired", "forged", "backend"]
    keys = {name: browser_of(name).session.session_key for name in cases}
    sanction("banned", "ban")
    User.objects.filter(username="closed").update(is_active=False)
    User.objects.filter(username="new_password").update(password="another")
    Session.objects.filter(pk=keys["expired"]).update(expire_date=timezone.now())
    Session.objects.filter(pk=keys["forged"]).update(session_data="made:up")
    (other := SessionStore(keys["backend"])).update({"_auth_user_backend": "gone.Backend"})
    other.save()
    (visitors := SessionStore()).create()
    keys |= {"visitor": visitors.session_key, "unknown": "nosuchsession"}

    with django_assert_num_queries(2):
        found = users_of(list(keys.values()))
    assert [name for name, key in keys.items() if found[key].is_authenticated] == ["anna", "bruno"]
    assert found == {key: as_a_page_sees(key) for key in keys.values()}
