-- The channels that a league reads besides the one that it was set up in.
CREATE TABLE other_channels (
    league_id  INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    reads_from REAL NOT NULL,  -- when it was added. Only a scan reads earlier messages
    read_up_to INTEGER,        -- the newest message before which nothing was missed
    PRIMARY KEY (league_id, channel_id)
) WITHOUT ROWID;
