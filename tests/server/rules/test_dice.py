from collections import Counter
from hashlib import blake2b

import attrs
import pytest

from kriegsspiel_server.model.events import RollKey
from kriegsspiel_server.rules.dice import KeyedDice, secret_from_seed

SECRET = secret_from_seed("test")
KEY = RollKey(3, 2, "friction", "b1", 1)


def test_a_roll_can_be_checked_by_the_published_method():
    message = b'[0, 3, 2, "friction", "b1", 1]'
    digest = blake2b(message, key=bytes.fromhex(SECRET), digest_size=32).digest()
    number = int.from_bytes(digest, "big")
    assert KeyedDice(SECRET).faces(KEY, 3, 6) == tuple(number // 6**n % 6 + 1 for n in range(3))


@pytest.mark.parametrize(
    "change", [{"turn": 4}, {"pulse": 1}, {"purpose": "morale"}, {"unit": "b2"}, {"ordinal": 2}]
)
def test_every_part_of_the_key_matters(change):
    dice = KeyedDice(SECRET)
    assert dice.faces(KEY, 20, 6) != dice.faces(attrs.evolve(KEY, **change), 20, 6)


def test_so_do_the_secret_and_the_epoch():
    others = (KeyedDice(SECRET), KeyedDice(SECRET, 1), KeyedDice(secret_from_seed("other")))
    assert len({dice.faces(KEY, 20, 6) for dice in others}) == 3


def test_two_dice_are_fair_and_independent():
    dice = KeyedDice(SECRET)
    pairs = Counter(dice.faces(attrs.evolve(KEY, ordinal=n), 2, 6) for n in range(36_000))
    assert len(pairs) == 36
    assert all(880 < count < 1120 for count in pairs.values())
