-- From format 1 to format 2.

-- Each rewind starts a line of play. The first has no row.
CREATE TABLE branches (branch INTEGER PRIMARY KEY, window INTEGER NOT NULL);

-- The windows that are off the present line. Their rows are kept, and not shown.
CREATE TABLE abandoned (window INTEGER PRIMARY KEY);

-- `reversal` is what it takes to undo one, if it can be undone.
CREATE TABLE overrides (number INTEGER PRIMARY KEY, data BLOB NOT NULL, reversal BLOB);

CREATE INDEX letters_by_sender ON letters (sender, number);
CREATE INDEX states_by_window ON states (window);
CREATE INDEX desks_by_window ON desks (window);
