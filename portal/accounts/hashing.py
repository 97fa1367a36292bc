"""Django's Argon2, one hash at a time. Each takes 100 MB, and every core that it can get."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher


def _yield_to_the_tables() -> None:
    # Elsewhere this would slow the whole process, not one thread and those that it starts.
    if sys.platform == "linux":
        os.nice(10)


_thread = ThreadPoolExecutor(1, thread_name_prefix="hashing", initializer=_yield_to_the_tables)


class OneAtATime(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _thread.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _thread.submit(super().verify, password, encoded).result()
