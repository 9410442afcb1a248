-- Who has begun and who has ended a recent puzzle of the bot's own. A row outlasts its member, and a restore.
CREATE TABLE tries (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    puzzle    INTEGER NOT NULL,
    digest    TEXT NOT NULL,  -- SHA-256 of the step, the solution and the Discord id
    PRIMARY KEY (league_id, puzzle, digest)
) WITHOUT ROWID;
