"""The portal's own key pair (VAPID, RFC 8292), and the checks on a browser's keys."""

import re
import secrets

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from .models import SigningKey

_SECRET_BYTES = 16
_POINT_BYTES = 65


def private_key() -> ec.EllipticCurvePrivateKey:
    text = settings.PUSH_KEY or _stored_key()
    return ec.derive_private_key(int.from_bytes(urlsafe_base64_decode(text)), ec.SECP256R1())


def public_key() -> str:
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_base64_encode(private_key().public_key().public_bytes(*form))


def are_a_browsers(public: str, secret: str) -> bool:
    # The decoder would skip whatever is not base64.
    if not all(re.fullmatch(r"[\w+/-]+={0,2}", each, re.ASCII) for each in (public, secret)):
        return False
    try:
        point = urlsafe_base64_decode(public)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(urlsafe_base64_decode(secret))) == (_POINT_BYTES, _SECRET_BYTES)
    except ValueError:
        return False


def _stored_key() -> str:
    # A first byte of 255 could exceed the curve's order.
    fresh = urlsafe_base64_encode(bytes([secrets.randbelow(255)]) + secrets.token_bytes(31))
    return SigningKey.objects.get_or_create(pk=1, defaults={"private_key": fresh})[0].private_key
