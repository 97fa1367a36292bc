"""A push service on loopback, with the browsers that it delivers to.

It checks RFC 8292's signature and undoes RFC 8291's encryption by itself, without the libraries
that the portal sends with.
"""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from .waiting import until


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Device:
    def __init__(self, endpoint, portals_key=None):
        self.endpoint, self.portals_key = endpoint, portals_key
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        # What the service accepted, and the status and headers of its next answers, before 201s.
        self.got, self.answers, self.tries = [], [], 0

    @property
    def subscription(self):
        keys = {"p256dh": _text(self._public), "auth": _text(self._secret)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    @property
    def titles(self):
        return [push.title for push in self.got]

    def wait_for(self, title):
        return until(lambda: next((p for p in self.got if title in p.title), None), repr(title))

    def read(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derive(shared, self._secret, b"WebPush: info\0" + self._public + sender, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        self.server.is_answering.wait()
        status, headers = self._take(self.server.devices.get(self.path), body)
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _take(self, device, body):
        if device is None:
            return 404, {}
        device.tries += 1
        if not self._is_signed_by(device.portals_key):
            return 403, {}
        is_well_formed = (
            self.headers["TTL"].isdecimal()
            and re.fullmatch(r"[\w-]{1,32}", self.headers["Topic"], re.ASCII)
            and self.headers["Content-Encoding"] == "aes128gcm"
            and len(body) <= 4096
        )
        if not is_well_formed:
            return 400, {}
        if device.answers:
            return device.answers.pop(0)
        payload = device.read(body)
        told = {"ttl": int(self.headers["TTL"]), "topic": self.headers["Topic"]}
        urgency = self.headers["Urgency"]
        device.got.append(SimpleNamespace(**payload, **told, urgency=urgency, payload=payload))
        return 201, {}

    def _is_signed_by(self, key):
        token, named = re.fullmatch(
            r"vapid t=(.*),\s*k=(.*)", self.headers["Authorization"]
        ).groups()
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
        try:
            _point(_bytes(key)).verify(
                utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
            )
        except InvalidSignature:
            return False
        claims = json.loads(_bytes(signed.split(".")[1]))
        is_current = 0 < claims["exp"] - time.time() <= 86400
        return named == key and claims["aud"] == self.server.url and claims["sub"] and is_current

    def log_message(self, *args):
        pass


class _Service(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.paths, self.is_answering = {}, [], threading.Event()
        self.is_answering.set()

    def new_device(self, portals_key):
        path = f"/send/{len(self.devices)}"
        self.devices[path] = Device(self.url + path, portals_key)
        return self.devices[path]

    def handle_error(self, request, client_address):
        """A sender that has given up waiting has closed its end."""


@contextmanager
def push_service():
    with _Service() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        yield service
        service.is_answering.set()
        service.shutdown()
