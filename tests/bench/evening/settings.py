"""The tests' fixed seed, with the real password hash and rate limits."""

from portal import settings as real
from tests.settings import *  # noqa: F403

PASSWORD_HASHERS = real.PASSWORD_HASHERS
ACCOUNT_RATE_LIMITS = {}
