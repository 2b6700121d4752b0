PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE bans (
    target TEXT PRIMARY KEY         -- a key's fingerprint, guest:ID, or a network
);
INSERT INTO "bans" VALUES('192.0.2.0/24');
CREATE TABLE chat (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    moves INTEGER NOT NULL          -- how far the game had got
);
INSERT INTO "chat" VALUES(1,1,1,'Ann','good luck',6);
CREATE TABLE mutes (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    muted INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (person, muted)
);
INSERT INTO "mutes" VALUES(1,2);
CREATE TABLE nicknames (
    skeleton TEXT PRIMARY KEY,      -- the same for names that look the same
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    first INTEGER NOT NULL
);
INSERT INTO "nicknames" VALUES('ann',1,1);
INSERT INTO "nicknames" VALUES('kim~2',2,1);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    target INTEGER NOT NULL
);
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    nickname TEXT NOT NULL,
    fingerprint TEXT UNIQUE,        -- of the key; a guest has none
    code_hash TEXT UNIQUE,          -- of a guest's code
    settings TEXT NOT NULL DEFAULT '{}',
    at_table INTEGER REFERENCES tables ON DELETE SET NULL,  -- where a dropped connection returns
    seen REAL NOT NULL
);
INSERT INTO "people" VALUES(1,'Ann','SHA256:V6yeIdQl0Nwj2ub7tRx8sbgqPCsHzIrDMAElykxXXhE',NULL,'{}',NULL,1.7981670713502464294e+09);
INSERT INTO "people" VALUES(2,'kim~2',NULL,'5ba0291ee48b8ff82eaafe6bfc5c767923c711e324be6eff57b1d7de850904ce','{"name":"","language":"ru","theme":"light","symbols":"auto","pace":"normal","confirm_forced":false,"keys":{}}',NULL,1.79816707136244750015e+09);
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
INSERT INTO "seats" VALUES(1,0,'Ann',1,NULL,0,0,1,3,0);
INSERT INTO "seats" VALUES(1,1,'kim~2',2,NULL,0,0,1,4,0);
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    nickname TEXT NOT NULL,
    address TEXT NOT NULL,
    since REAL NOT NULL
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
INSERT INTO "tables" VALUES(1,1,'playing','th32-t88m',0,0,1,NULL,1.79816707143446063996e+09);
CREATE INDEX tables_by_status ON tables (status, changed);
CREATE INDEX seats_by_person ON seats (person);
CREATE INDEX chat_by_table ON chat (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',2);
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
