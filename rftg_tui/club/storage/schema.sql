-- Times are seconds since 1970, and 0 means never.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,       -- the same in every copy of the database, and in rosters
    nickname TEXT NOT NULL,
    code_hash TEXT UNIQUE,          -- of a guest's code; a guest has no key
    settings TEXT NOT NULL DEFAULT '{}',
    at_table INTEGER REFERENCES tables ON DELETE SET NULL,  -- where a dropped connection returns
    seen REAL NOT NULL,
    keys_changed REAL NOT NULL DEFAULT 0,
    silenced INTEGER NOT NULL DEFAULT 0                     -- muted by the host
);
CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    added REAL NOT NULL,
    used REAL NOT NULL,
    vouched INTEGER NOT NULL DEFAULT 0  -- linked in a private club, where another key admits it
);
CREATE INDEX keys_by_person ON keys (person);
CREATE TABLE link_codes (
    code_hash TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    expires REAL NOT NULL
);
-- The host's. One that is used goes on admitting its person to a private club.
CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    expires REAL NOT NULL,
    person INTEGER REFERENCES people ON DELETE CASCADE
);
CREATE TABLE holidays (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    starts REAL NOT NULL,
    ends REAL NOT NULL
);
CREATE INDEX holidays_by_person ON holidays (person);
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
CREATE TABLE bans (
    target TEXT PRIMARY KEY         -- a key's fingerprint, guest:ID, or a network
);

-- listing.py explains the columns of these two.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    status TEXT NOT NULL,
    invitation TEXT UNIQUE,
    clock INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    round INTEGER NOT NULL,
    rematch INTEGER,
    changed REAL NOT NULL,
    rated INTEGER NOT NULL DEFAULT 0,
    stays_public INTEGER NOT NULL DEFAULT 0,
    league INTEGER,
    league_round INTEGER NOT NULL DEFAULT 0,
    started REAL NOT NULL DEFAULT 0,
    ended REAL NOT NULL DEFAULT 0,
    game TEXT,
    fault TEXT,
    corrected INTEGER NOT NULL DEFAULT 0,
    daily TEXT
);
CREATE INDEX tables_by_day ON tables (daily) WHERE daily IS NOT NULL;
CREATE INDEX tables_by_status ON tables (status, changed);
CREATE INDEX tables_by_league ON tables (league) WHERE league IS NOT NULL;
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
    forfeited INTEGER NOT NULL DEFAULT 0,
    calls_off INTEGER NOT NULL DEFAULT 0,
    asked INTEGER NOT NULL DEFAULT -1,
    since REAL NOT NULL DEFAULT 0,
    due REAL NOT NULL DEFAULT 0,
    alarm REAL NOT NULL DEFAULT 0,
    misses INTEGER NOT NULL DEFAULT 0,
    told INTEGER NOT NULL DEFAULT 0,
    left_in INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, seat)
);
CREATE INDEX seats_by_person ON seats (person);
CREATE INDEX seats_by_alarm ON seats (alarm) WHERE awaited AND alarm > 0;
-- What one player alone knows of a table.
CREATE TABLE notebooks (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    note TEXT NOT NULL DEFAULT '',
    plan TEXT NOT NULL DEFAULT '',
    heard INTEGER NOT NULL DEFAULT 0,   -- the last message of the chat that they have read
    PRIMARY KEY (table_id, person)
);
CREATE TABLE chat (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,   -- none in the lobby
    person INTEGER NOT NULL,        -- 0 for the host
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    moves INTEGER NOT NULL,         -- how far the game had got
    at REAL NOT NULL DEFAULT 0,
    channel TEXT NOT NULL DEFAULT 'players'
);
CREATE INDEX chat_by_table ON chat (table_id);

-- A person's place in each rated game, and their rating after it. It outlives the table.
CREATE TABLE ratings (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    table_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    rank INTEGER NOT NULL,
    ended REAL NOT NULL,
    walked_out INTEGER NOT NULL DEFAULT 0,  -- left before round 3, outside a league
    annulled INTEGER NOT NULL DEFAULT 0,
    UNIQUE (table_id, person)
);
CREATE INDEX ratings_by_person ON ratings (person);
-- A league's results are not stored: they are read from its tables.
CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    clock INTEGER NOT NULL,
    seats INTEGER NOT NULL,         -- at a table; 0 leaves it to the server
    starts REAL NOT NULL,
    opened REAL NOT NULL,
    status TEXT NOT NULL,           -- signup, running or over
    round INTEGER NOT NULL,
    pause INTEGER NOT NULL DEFAULT 0,   -- seconds between seasons; 0 if it does not repeat
    season INTEGER NOT NULL DEFAULT 1
);
CREATE TABLE entrants (
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (league, person)
);

CREATE TABLE addresses (
    person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    channel TEXT NOT NULL,
    address TEXT NOT NULL,
    language TEXT NOT NULL,
    code_hash TEXT,                 -- none once the address is confirmed
    expires REAL NOT NULL,
    guesses INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0,
    unwanted TEXT NOT NULL DEFAULT ''   -- kinds of notice, with spaces between them
);
CREATE TABLE codes_sent (
    person INTEGER NOT NULL,
    address_hash TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person INTEGER NOT NULL REFERENCES addresses ON DELETE CASCADE,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    news TEXT NOT NULL,
    at REAL NOT NULL,
    about TEXT NOT NULL DEFAULT '',     -- a name or a text, for news that is not of a game
    UNIQUE (person, table_id, news)
);

-- The coach's reviews, which belong to nobody, and each person's puzzles.
CREATE TABLE studies (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL,
    key TEXT NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (person, key)
);
-- `alive` is when the server last ran and could save; `announcement` is the host's latest;
-- `address` is how `ssh` reaches the club; `paused` is 1 while the host has stopped the clocks;
-- `daily` is the secret from which the deals of the day follow.
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value NOT NULL
);
-- What `rftg host` asks of the server.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    target INTEGER NOT NULL
);
