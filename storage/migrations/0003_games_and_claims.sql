-- Several games in a league, and claims, from which the times are derived.

ALTER TABLE leagues ADD COLUMN main_game TEXT NOT NULL DEFAULT 'mini';
ALTER TABLE leagues ADD COLUMN games TEXT NOT NULL DEFAULT 'mini';  -- the ids of those followed, between spaces
ALTER TABLE leagues ADD COLUMN reads_from REAL;  -- when it came to its channel; only a scan reads anything earlier
ALTER TABLE leagues ADD COLUMN joined INTEGER NOT NULL DEFAULT 0;  -- the bot has been in its server
UPDATE leagues SET joined = 1 WHERE id IN (SELECT league_id FROM audit WHERE actor_id IS NOT NULL);

-- The games that a league has been told it could follow, or has followed.
CREATE TABLE hints (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    game      TEXT NOT NULL,
    PRIMARY KEY (league_id, game)
) WITHOUT ROWID;

-- As the league's own two counters, for one game.
CREATE TABLE revisions (
    league_id     INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    game          TEXT NOT NULL,
    revision      INTEGER NOT NULL,
    past_revision INTEGER NOT NULL,
    PRIMARY KEY (league_id, game)
) WITHOUT ROWID;
INSERT INTO revisions SELECT id, 'mini', revision, past_revision FROM leagues;

ALTER TABLE fits ADD COLUMN game TEXT NOT NULL DEFAULT 'mini';  -- and `revision` is now that game's

ALTER TABLE forgotten ADD COLUMN excluded INTEGER NOT NULL DEFAULT 0;  -- so that being forgotten ends no exclusion
CREATE TABLE forgotten_everywhere (digest TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;

-- Aliases get ids, by which a claim remembers the name that it came under.
CREATE TABLE numbered_aliases (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    alias     TEXT NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    UNIQUE (league_id, alias)
);
INSERT INTO numbered_aliases (league_id, alias, member_id) SELECT league_id, alias, member_id FROM aliases;
DROP TABLE aliases;
ALTER TABLE numbered_aliases RENAME TO aliases;
CREATE INDEX aliases_by_member ON aliases (member_id);

-- All that has been said about a member's time for a puzzle. bot/rules/claims.py derives `times` from it.
CREATE TABLE claims (
    id           INTEGER PRIMARY KEY,  -- the order in which they were stored
    member_id    INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    game         TEXT NOT NULL,
    puzzle       INTEGER NOT NULL,
    source       TEXT NOT NULL,
    seconds      INTEGER CHECK (seconds > 0),  -- NULL is giving up, or a removal
    at           REAL NOT NULL,
    late         INTEGER,  -- NULL if `at` decides it
    message_id   INTEGER,
    withdrawn_at REAL,     -- its message was edited or deleted after the close; it still shows what held then
    import_id    INTEGER,
    alias_id     INTEGER,
    parked       INTEGER NOT NULL DEFAULT 0  -- a link brought it to a member who had a time; it waits for an unlink
);
CREATE INDEX claims_by_member ON claims (member_id, game, puzzle);

-- From the weakest: posts that were waiting their turn, times that imports replaced, and the times that stand.
CREATE TEMP TABLE held AS
    SELECT replaced_by AS turn, member_id, game, puzzle, source, seconds, recorded_at, late, message_id, import_id
    FROM replaced_times AS old
    WHERE EXISTS (SELECT 1 FROM times WHERE source = 'import' AND (league_id, game, puzzle, member_id)
                                            = (old.league_id, old.game, old.puzzle, old.member_id))
    UNION ALL
    SELECT NULL, member_id, game, puzzle, source, seconds, recorded_at, late, message_id, import_id FROM times;
INSERT INTO claims (member_id, game, puzzle, source, seconds, at, message_id)
    SELECT member_id, game, puzzle, iif(dated, 'share', 'typed'), seconds, written_at, message_id FROM posts
    WHERE puzzle IS NOT NULL AND NOT overruled
    AND message_id NOT IN (SELECT message_id FROM held WHERE message_id IS NOT NULL)
    AND EXISTS (SELECT 1 FROM times JOIN members ON members.id = posts.member_id
                WHERE (times.league_id, times.game, times.puzzle, times.member_id)
                      = (members.league_id, posts.game, posts.puzzle, posts.member_id)
                -- A post that would beat the one that stands was set aside by an import, and stays so.
                AND (times.message_id IS NULL OR (source = 'typed', times.message_id) < (NOT dated, posts.message_id)));
INSERT INTO claims (member_id, game, puzzle, source, seconds, at, late, message_id, import_id, alias_id)
    SELECT member_id, game, puzzle, source, seconds, recorded_at, late, message_id, import_id,
           -- Where several names were merged into one member, it is not known which brought what.
           iif(source = 'import', (SELECT iif(count(*) = 1, id, NULL) FROM aliases WHERE member_id = held.member_id), NULL)
    FROM held ORDER BY turn NULLS LAST;
DROP TABLE held;
-- An admin's removal was kept in the log alone, as "removed 0:04 for 2026-11-17".
INSERT INTO claims (member_id, game, puzzle, source, at, late)
    SELECT member_id, 'mini', puzzle, 'removal', at, 0
    FROM (SELECT *, CAST(julianday(substr(action, -10)) - 1721424.5 AS INTEGER) AS puzzle FROM audit) AS entry
    WHERE action LIKE 'removed % for ____-__-__' AND member_id IS NOT NULL AND actor_id IS NOT member_id
    AND NOT EXISTS (SELECT 1 FROM claims WHERE (member_id, game, puzzle) = (entry.member_id, 'mini', entry.puzzle));
DROP TABLE replaced_times;
ALTER TABLE times DROP COLUMN import_id;

-- A message may hold several games.
CREATE TABLE posts_by_game (
    message_id INTEGER NOT NULL,
    game       TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    member_id  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    puzzle     INTEGER,  -- NULL if it holds no time that can count
    seconds    INTEGER,
    dated      INTEGER NOT NULL,
    written_at REAL NOT NULL,  -- posted, or last edited
    moved      INTEGER NOT NULL,  -- its author put it back a day
    PRIMARY KEY (message_id, game)
) WITHOUT ROWID;
INSERT INTO posts_by_game
    SELECT message_id, game, channel_id, member_id, puzzle, seconds, dated, written_at, moved FROM posts;
DROP TABLE posts;
ALTER TABLE posts_by_game RENAME TO posts;
CREATE INDEX posts_by_member ON posts (member_id);
CREATE INDEX posts_by_channel ON posts (channel_id);

-- What an entry of the log removed, so that an admin can put it back.
CREATE TABLE removed_times (
    audit_id INTEGER PRIMARY KEY REFERENCES audit ON DELETE CASCADE,
    game     TEXT NOT NULL,
    puzzle   INTEGER NOT NULL,
    seconds  INTEGER,
    late     INTEGER NOT NULL
);
