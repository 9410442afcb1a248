-- Times that the bot is unsure of, its questions about them, and screenshots.

ALTER TABLE leagues ADD COLUMN screenshots INTEGER NOT NULL DEFAULT 1;

-- Only a sure post makes a claim. An unsure one waits to be confirmed, and a declined one was turned down or undone.
ALTER TABLE posts ADD COLUMN status TEXT NOT NULL DEFAULT 'sure';
ALTER TABLE posts ADD COLUMN pictured INTEGER NOT NULL DEFAULT 0;  -- it was read from a screenshot

-- The bot's replies that ask about a post, kept until they are deleted from the channel.
CREATE TABLE questions (
    reply_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    asked_at   REAL NOT NULL
);

-- What was found in each image, so that none is read twice. Never the image, or its text.
CREATE TABLE images (
    message_id    INTEGER NOT NULL,
    attachment_id INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    league_id     INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    member_id     INTEGER REFERENCES members ON DELETE CASCADE,  -- NULL if it is no result
    game          TEXT,     -- NULL if no time was found
    puzzle        INTEGER,  -- NULL if it shows no date
    seconds       INTEGER,
    sure          INTEGER NOT NULL,
    fault         TEXT,     -- why it could not be read
    retry         INTEGER NOT NULL,  -- the fault was not the image's own
    PRIMARY KEY (message_id, attachment_id)
) WITHOUT ROWID;
CREATE INDEX images_by_league ON images (league_id);
CREATE INDEX images_by_member ON images (member_id);
CREATE INDEX unread_images ON images (channel_id) WHERE fault IS NOT NULL;
