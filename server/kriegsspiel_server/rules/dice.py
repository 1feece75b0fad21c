"""Keyed dice: a roll depends on the secret and on what it is for, never on other rolls."""

import json
from hashlib import blake2b, sha256
from typing import Protocol

from attrs import frozen

from kriegsspiel_server.model.events import RollKey


class Dice(Protocol):
    def faces(self, key: RollKey, count: int, sides: int) -> tuple[int, ...]: ...


@frozen
class KeyedDice:
    secret: str
    """32 bytes, in hexadecimal."""
    epoch: int = 0

    def faces(self, key: RollKey, count: int, sides: int) -> tuple[int, ...]:
        message = json.dumps([self.epoch, key.turn, key.pulse, key.purpose, key.unit, key.ordinal])
        digest = blake2b(message.encode(), key=bytes.fromhex(self.secret), digest_size=32).digest()
        number = int.from_bytes(digest, "big")
        return tuple(number // sides**die % sides + 1 for die in range(count))


def secret_from_seed(seed: str) -> str:
    return sha256(b"kriegsspiel seed:" + seed.encode("utf-8", "replace")).hexdigest()


def published_hash(secret: str) -> str:
    return sha256(bytes.fromhex(secret)).hexdigest()
