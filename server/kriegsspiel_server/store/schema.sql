-- Today's format. A `data` column is msgpack of plain maps and lists, and the larger are compressed.
-- `branch` is the line of play that a row belongs to, and `window` the window that it came in.

CREATE TABLE facts (name TEXT PRIMARY KEY, data BLOB NOT NULL) WITHOUT ROWID;

-- `seat` may also be umpire, umpire:NAME or spectator:NAME.
CREATE TABLE codes (code TEXT PRIMARY KEY, seat TEXT NOT NULL) WITHOUT ROWID;

-- `kind` is a person's `line`, or the `computer`'s, or one with no line, seat or answer: a player
-- has `seated` himself, `time` has passed, there was an `outage`, or the game was `restored`.
CREATE TABLE inputs (
    seq INTEGER PRIMARY KEY,
    branch INTEGER NOT NULL,
    seat TEXT NOT NULL,
    id TEXT NOT NULL,
    received REAL NOT NULL,
    request BLOB NOT NULL,
    answer BLOB NOT NULL,
    kind TEXT NOT NULL DEFAULT 'line',
    UNIQUE (seat, id)
);

-- How much each seat's inputs came to, in the last window in which it had any.
CREATE TABLE usage (
    seat TEXT PRIMARY KEY,
    window INTEGER NOT NULL,
    characters INTEGER NOT NULL
) WITHOUT ROWID;

-- Each rewind starts a line of play. The first has no row.
CREATE TABLE branches (branch INTEGER PRIMARY KEY, window INTEGER NOT NULL);

-- The windows that are off the present line. Their rows are kept, and not shown.
CREATE TABLE abandoned (window INTEGER PRIMARY KEY);

-- `reversal` is what it takes to undo one, if it can be undone.
CREATE TABLE overrides (number INTEGER PRIMARY KEY, data BLOB NOT NULL, reversal BLOB);

CREATE TABLE desks (
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    seat TEXT NOT NULL,
    number INTEGER NOT NULL,
    struck INTEGER NOT NULL DEFAULT 0,
    data BLOB NOT NULL,
    clock INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (branch, window, seat, number)
);

-- What players have put before the umpire. `settled` is the window in which it left his queue.
CREATE TABLE referred (
    number INTEGER PRIMARY KEY,
    seat TEXT NOT NULL,
    window INTEGER NOT NULL,
    clock INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    settlement TEXT,
    settled INTEGER
);

-- The game after each pulse or override, and the events and dice that led to it. Where a window
-- covers several pulses, each after the first `continues`.
CREATE TABLE states (
    seq INTEGER PRIMARY KEY,
    branch INTEGER NOT NULL,
    window INTEGER NOT NULL,
    events BLOB NOT NULL,
    data BLOB NOT NULL,
    continues INTEGER NOT NULL DEFAULT 0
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
    answer TEXT,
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

-- Where notices go. `holder` is a seat, umpire, or all.
CREATE TABLE addresses (
    holder TEXT NOT NULL,
    url TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    by_host INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (holder, url)
) WITHOUT ROWID;

-- The notices that have yet to be sent. `due` is in seconds since 1970.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    holder TEXT NOT NULL,
    url TEXT NOT NULL,
    topic TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    due REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    UNIQUE (holder, url, topic)
);

CREATE INDEX letters_by_sender ON letters (sender, number);
CREATE INDEX states_by_window ON states (window);
CREATE INDEX desks_by_window ON desks (window);
