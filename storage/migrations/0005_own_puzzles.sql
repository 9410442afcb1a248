-- Each league's own daily Mini, and its members' progress on it.

ALTER TABLE leagues ADD COLUMN puzzle_level TEXT;  -- NULL runs from easy to hard through the week

CREATE TABLE puzzles (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    puzzle    INTEGER NOT NULL,
    level     TEXT NOT NULL,
    grid      TEXT NOT NULL,  -- the solution, row after row, with # for a black square
    entries   TEXT NOT NULL,  -- JSON: the number, direction, row, column and answer of each
    clues     TEXT NOT NULL,  -- one a line, in the order of the entries
    way       TEXT,           -- discord or browser; NULL until the first member comes to play it
    announced INTEGER NOT NULL DEFAULT 0,
    UNIQUE (league_id, puzzle)
);
CREATE INDEX puzzles_by_date ON puzzles (puzzle);

CREATE TABLE solves (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle_id   INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    member_id   INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    letters     TEXT NOT NULL,  -- as `grid`, with a dot for an empty square
    marks       TEXT NOT NULL,  -- for each square: x if a check found it wrong, r if it was revealed, or a dot
    helped      INTEGER NOT NULL,
    started_at  REAL,           -- NULL until they have seen the clues
    seconds     REAL NOT NULL DEFAULT 0,  -- on their clock at `counted_to`
    counted_to  REAL,           -- NULL unless their clock is running
    ended_at    REAL,
    gave_up     INTEGER NOT NULL DEFAULT 0,
    unannounced INTEGER NOT NULL DEFAULT 0,  -- a finish that the channel has yet to hear of
    UNIQUE (puzzle_id, member_id)
);
CREATE INDEX solves_by_member ON solves (member_id);
CREATE INDEX solves_running ON solves (counted_to) WHERE counted_to IS NOT NULL;
CREATE INDEX solves_unannounced ON solves (ended_at) WHERE unannounced;
