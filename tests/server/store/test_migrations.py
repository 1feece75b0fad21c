"""What a migration can do to the stored values of a released game."""

import sqlite3
import tracemalloc
import zlib
from contextlib import closing

import msgpack
import pytest

from kriegsspiel_server.store.migrations.values import Stored, rewrite, rewrite_snapshots
from tests.server.store.test_released_games import unpacked


@pytest.fixture
def db(tmp_path):
    with closing(sqlite3.connect(unpacked("format-4-campaign", tmp_path))) as opened:
        yield opened


def values(db, stored):
    table, column, rows, compressed = stored.value
    found = db.execute(f"SELECT {column} FROM {table} WHERE {rows}")
    return [msgpack.unpackb(zlib.decompress(data) if compressed else data) for (data,) in found]


def test_every_column_of_packed_values_can_be_rewritten(db):
    columns = db.execute(
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE c.type = 'BLOB'"
    )
    assert set(columns) == {stored.value[:2] for stored in Stored}


@pytest.mark.parametrize("stored", Stored)
def test_each_value_of_a_sort_is_changed(db, stored):
    count = len(values(db, stored))
    rewrite(db, stored, lambda value: value.clear())
    assert [len(value) for value in values(db, stored)] == [0] * count != []


def test_every_snapshot_is_changed_wherever_it_is_kept(db):
    rewrite_snapshots(db, lambda snapshot: snapshot.pop("knowledge"))
    for stored in (Stored.STATES, Stored.HELD, Stored.REVERSALS):
        packed = msgpack.packb(values(db, stored))
        assert (b"\xa5world" in packed, b"\xa9knowledge" in packed) == (True, False)


def test_a_damaged_row_is_passed_over(db):
    db.execute("UPDATE states SET data = x'00' WHERE seq = 2")
    rewrite(db, Stored.STATES, dict.clear)
    rows = dict(db.execute("SELECT seq, data FROM states"))
    assert rows.pop(2) == b"\0"
    assert {zlib.decompress(data) for data in rows.values()} == {msgpack.packb({})}


def test_ten_times_the_rows_need_no_more_memory(db):
    def peak():
        tracemalloc.start()
        try:
            rewrite(db, Stored.STATES, len)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    db.execute("DELETE FROM states WHERE seq > 1")
    one = peak()
    for _ in range(9):
        db.execute("INSERT INTO states SELECT NULL, 1, 1, events, data, 0 FROM states LIMIT 1")
    assert peak() < 2 * one
