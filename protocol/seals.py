"""How a profile and a relay prove themselves to each other, and keep what they say private.

A profile's key at a relay follows from its own secret and that relay's public key, and is never
sent. So no relay learns anything that works at another, even one that it pretends to be.
"""

import base64
import hmac
import secrets
from typing import Any

import msgspec
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from protocol.errors import ProtocolError
from protocol.ledger import Answer, Request

_REQUEST, _ANSWER = msgspec.json.Decoder(Request), msgspec.json.Decoder(Answer)


def new_secret() -> str:
    return secrets.token_hex(PrivateKey.SIZE)


def public_key(secret: str) -> str:
    return bytes(PrivateKey(bytes.fromhex(secret)).public_key).hex()


def secret_at(relay_key: str, secret: str) -> str:
    return hmac.digest(bytes.fromhex(secret), bytes.fromhex(relay_key), "sha256").hex()


class Seal:
    """Between one side's secret and the other's public key. Bad input raises ProtocolError."""

    def __init__(self, secret: str, other: str) -> None:
        try:
            self._box = Box(PrivateKey(bytes.fromhex(secret)), PublicKey(bytes.fromhex(other)))
        except CryptoError:
            raise ProtocolError("a sealed message: its key is not a valid one") from None

    def close(self, message: Request | Answer) -> str:
        return base64.b64encode(self._box.encrypt(msgspec.json.encode(message))).decode()

    def request(self, box: str) -> Request:
        request: Request = self._open(box, _REQUEST)
        return request

    def answer(self, box: str) -> Answer:
        answer: Answer = self._open(box, _ANSWER)
        return answer

    def _open(self, box: str, decoder: "msgspec.json.Decoder[Any]") -> Any:
        try:
            return decoder.decode(self._box.decrypt(base64.b64decode(box, validate=True)))
        except (CryptoError, ValueError, msgspec.DecodeError, RecursionError) as error:
            raise ProtocolError(f"a sealed message: {error!s:.200}") from None
