CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    nickname TEXT NOT NULL,
    fingerprint TEXT UNIQUE,        -- of the key; a guest has none
    code_hash TEXT UNIQUE,          -- of a guest's code
    settings TEXT NOT NULL DEFAULT '{}',
    at_table INTEGER REFERENCES tables ON DELETE SET NULL,  -- where a dropped connection returns
    seen REAL NOT NULL
);
CREATE TABLE nicknames (
    skeleton TEXT PRIMARY KEY,      -- the same for names that look the same
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    first INTEGER NOT NULL
);
CREATE TABLE mutes (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    muted INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (person, muted)
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    status TEXT NOT NULL,           -- open, playing or over
    invitation TEXT UNIQUE,         -- a public table has none
    clock INTEGER NOT NULL,         -- seconds a decision; 0 at a slow table
    hints INTEGER NOT NULL,
    round INTEGER NOT NULL,
    rematch INTEGER,
    changed REAL NOT NULL
);
CREATE INDEX tables_by_status ON tables (status, changed);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    person INTEGER REFERENCES people,
    bot TEXT,
    invited INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    awaited INTEGER NOT NULL,
    score INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
);
CREATE INDEX seats_by_person ON seats (person);
CREATE TABLE chat (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    moves INTEGER NOT NULL          -- how far the game had got
);
CREATE INDEX chat_by_table ON chat (table_id);
CREATE TABLE bans (
    target TEXT PRIMARY KEY         -- a key's fingerprint, guest:ID, or a network
);
-- How `rftg host` and a running server talk.
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    nickname TEXT NOT NULL,
    address TEXT NOT NULL,
    since REAL NOT NULL
);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    target INTEGER NOT NULL
);
