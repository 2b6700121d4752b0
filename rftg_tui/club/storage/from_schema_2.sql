-- Fills a new, empty schema from the tables of schema 2, which are renamed to old_NAME.
INSERT INTO people SELECT * FROM old_people ORDER BY rowid;
INSERT INTO keys SELECT *, 0 FROM old_keys ORDER BY rowid;
INSERT INTO link_codes SELECT * FROM old_link_codes ORDER BY rowid;
INSERT INTO nicknames SELECT * FROM old_nicknames ORDER BY rowid;
INSERT INTO mutes SELECT * FROM old_mutes ORDER BY rowid;
INSERT INTO bans SELECT * FROM old_bans ORDER BY rowid;
INSERT INTO tables SELECT *, 0, NULL FROM old_tables ORDER BY rowid;
INSERT INTO seats SELECT *, 0 FROM old_seats ORDER BY rowid;
INSERT INTO chat SELECT * FROM old_chat ORDER BY rowid;
INSERT INTO leagues SELECT *, 0, 1 FROM old_leagues ORDER BY rowid;
INSERT INTO entrants SELECT * FROM old_entrants ORDER BY rowid;
INSERT INTO addresses SELECT *, '' FROM old_addresses ORDER BY rowid;
INSERT INTO codes_sent SELECT * FROM old_codes_sent ORDER BY rowid;
INSERT INTO notices SELECT *, '' FROM old_notices ORDER BY rowid;
INSERT INTO studies SELECT * FROM old_studies ORDER BY rowid;
INSERT INTO facts SELECT * FROM old_facts ORDER BY rowid;
INSERT INTO requests SELECT * FROM old_requests ORDER BY rowid;
-- Where a table has been removed, its places are judged by what each player gained.
INSERT INTO ratings (id, person, table_id, mu, sigma, rank, ended)
    SELECT r.id, r.person, r.table_id, mu, sigma,
        coalesce(seats.rank, rank() OVER (PARTITION BY r.table_id ORDER BY gain DESC)),
        coalesce(tables.ended, (SELECT seen FROM people WHERE id = r.person), 0)
    FROM (SELECT *, mu - lag(mu, 1, 1500) OVER (PARTITION BY person ORDER BY id) AS gain
        FROM old_ratings) r
    LEFT JOIN seats ON seats.table_id = r.table_id AND seats.person = r.person
    LEFT JOIN tables ON tables.id = r.table_id GROUP BY r.id;
-- Chat from before the upgrade counts as read.
INSERT OR IGNORE INTO notebooks (table_id, person, heard)
    SELECT table_id, seats.person, max(chat.id) FROM seats JOIN chat USING (table_id)
    WHERE seats.person IS NOT NULL GROUP BY table_id, seats.person;
-- The number of a deleted row is never given out again.
DELETE FROM sqlite_sequence WHERE 'old_' || name IN (SELECT name FROM sqlite_sequence);
UPDATE sqlite_sequence SET name = substr(name, 5) WHERE name LIKE 'old!_%' ESCAPE '!';
