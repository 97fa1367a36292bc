import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

from portal import settings as real_settings
from portal.accounts.hashing import OneAtATime


def test_the_hash_is_djangos_own_and_stored_ones_need_no_change():
    assert real_settings.PASSWORD_HASHERS == ["portal.accounts.hashing.OneAtATime"]
    ours, salt = OneAtATime(), Argon2PasswordHasher().salt()
    stored = Argon2PasswordHasher().encode("tris di donne", salt)
    assert ours.encode("tris di donne", salt) == stored
    assert [ours.verify(typed, stored) for typed in ("tris di donne", "tris")] == [True, False]
    assert not ours.must_update(stored)


def test_however_many_threads_ask_one_does_the_hashing(monkeypatch):
    for method in ("encode", "verify"):
        monkeypatch.setattr(Argon2PasswordHasher, method, lambda *_: threading.get_ident())
    hasher = OneAtATime()
    with ThreadPoolExecutor(8) as crowd:
        asked = [crowd.submit(call, "a", "b") for call in (hasher.encode, hasher.verify) * 20]
    assert {job.result() for job in asked} == {hasher.encode("a", "b")} != {threading.get_ident()}
