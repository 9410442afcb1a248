-- The own Mini's clock: pauses, stamped keystrokes, and hours that outlast a change of zone.

-- The puzzle that was open when the league last changed its zone, and the hours that it keeps.
ALTER TABLE leagues ADD COLUMN kept_puzzle INTEGER;
ALTER TABLE leagues ADD COLUMN kept_opens_at REAL;
ALTER TABLE leagues ADD COLUMN kept_closes_at REAL;

ALTER TABLE puzzles ADD COLUMN width INTEGER NOT NULL DEFAULT 5;

-- Clocks no longer tick in the database: `seconds` is the reading at the latest move, made at `moved_at`.
DROP INDEX solves_running;
ALTER TABLE solves RENAME COLUMN counted_to TO moved_at;
ALTER TABLE solves ADD COLUMN typed_at TEXT NOT NULL DEFAULT '{}';  -- JSON: by square, milliseconds after the start
ALTER TABLE solves ADD COLUMN is_fresh INTEGER NOT NULL DEFAULT 1;  -- no move has arrived
ALTER TABLE solves ADD COLUMN is_paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE solves ADD COLUMN stopped_seconds REAL NOT NULL DEFAULT 0;  -- how long its clock has stood still
ALTER TABLE solves ADD COLUMN seen_seconds REAL NOT NULL DEFAULT 0;     -- the bot saw it unfinished after this long,
ALTER TABLE solves ADD COLUMN seen_on TEXT NOT NULL DEFAULT '';         -- on this device
ALTER TABLE solves ADD COLUMN mark TEXT;  -- page, paused, interrupted, repeat, helped or NULL

UPDATE solves SET mark = 'helped' WHERE helped;
ALTER TABLE solves DROP COLUMN helped;
UPDATE solves SET is_fresh = 0, moved_at = coalesce(moved_at, ended_at, started_at) WHERE started_at IS NOT NULL;
UPDATE solves SET stopped_seconds = max(0, moved_at - started_at - seconds) WHERE started_at IS NOT NULL;
