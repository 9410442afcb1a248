-- Each recent day's scoreboard message.
CREATE TABLE scoreboards (
    league_id  INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    day        INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    sent_at    REAL NOT NULL,
    message_id INTEGER,        -- NULL until Discord has answered
    digest     TEXT NOT NULL,  -- of what the message shows; empty if that is not certain
    PRIMARY KEY (league_id, day)
) WITHOUT ROWID;

-- The scoreboard shows each finish, so none is announced by itself.
DROP INDEX solves_unannounced;
ALTER TABLE solves DROP COLUMN unannounced;
