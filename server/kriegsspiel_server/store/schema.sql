-- Format 1, which format-2.sql builds on. Every `data` column is msgpack of plain maps and lists.
-- `branch` is the line of play that a row belongs to, and `window` the window that it came in.

CREATE TABLE facts (name TEXT PRIMARY KEY, data BLOB NOT NULL) WITHOUT ROWID;

-- `seat` may also be umpire, umpire:NAME or spectator:NAME.
CREATE TABLE codes (code TEXT PRIMARY KEY, seat TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE inputs (
    seq INTEGER PRIMARY KEY,
    branch INTEGER NOT NULL,
    seat TEXT NOT NULL,
    id TEXT NOT NULL,
    received REAL NOT NULL,
    request BLOB NOT NULL,
    answer BLOB NOT NULL,
    UNIQUE (seat, id)
);

CREATE TABLE desks (
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    seat TEXT NOT NULL,
    number INTEGER NOT NULL,
    struck INTEGER NOT NULL DEFAULT 0,
    data BLOB NOT NULL,
    PRIMARY KEY (branch, window, seat, number)
);

-- The game after each pulse or override, and the events and dice that led to it.
CREATE TABLE states (
    seq INTEGER PRIMARY KEY,
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    events BLOB NOT NULL,
    data BLOB NOT NULL
);

CREATE TABLE letters (
    id INTEGER PRIMARY KEY,
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    sender TEXT NOT NULL,
    number INTEGER NOT NULL,
    reader TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (branch, sender, number)
);

CREATE TABLE arrivals (
    reader TEXT NOT NULL,
    id INTEGER NOT NULL,
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    letter INTEGER NOT NULL REFERENCES letters,
    arrived TEXT NOT NULL,
    PRIMARY KEY (reader, id),
    UNIQUE (letter, branch)
) WITHOUT ROWID;

CREATE TABLE log (
    reader TEXT NOT NULL,
    id INTEGER NOT NULL,
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (reader, id)
) WITHOUT ROWID;
