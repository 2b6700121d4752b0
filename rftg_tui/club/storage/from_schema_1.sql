-- Fills a new, empty schema from the tables of schema 1, which are renamed to old_NAME.
INSERT INTO people (id, uid, nickname, code_hash, settings, at_table, seen)
    SELECT id, id || ' ' || coalesce(fingerprint, code_hash, ''), nickname, code_hash, settings,
        at_table, seen FROM old_people;
INSERT INTO keys SELECT fingerprint, id, 0, seen, 0 FROM old_people WHERE fingerprint IS NOT NULL;
INSERT INTO nicknames SELECT * FROM old_nicknames;
INSERT INTO mutes SELECT * FROM old_mutes;
INSERT INTO bans SELECT * FROM old_bans ORDER BY rowid;
INSERT INTO tables (id, owner, status, invitation, clock, hints, round, rematch, changed, ended)
    SELECT *, CASE status WHEN 'over' THEN changed ELSE 0 END FROM old_tables;
INSERT INTO seats (table_id, seat, name, person, bot, invited, resigned, awaited, score, rank)
    SELECT * FROM old_seats;
UPDATE seats SET since = coalesce((SELECT changed FROM tables WHERE id = table_id), 0) WHERE awaited;
INSERT INTO chat (id, table_id, person, name, text, moves) SELECT * FROM old_chat;
INSERT INTO requests SELECT * FROM old_orders;
-- Chat from before the upgrade counts as read.
INSERT OR IGNORE INTO notebooks (table_id, person, heard)
    SELECT table_id, seats.person, max(chat.id) FROM seats JOIN chat USING (table_id)
    WHERE seats.person IS NOT NULL GROUP BY table_id, seats.person;
-- The number of a deleted table or guest is never given out again.
DELETE FROM sqlite_sequence WHERE name IN ('people', 'tables');
UPDATE sqlite_sequence SET name = substr(name, 5) WHERE name IN ('old_people', 'old_tables');
