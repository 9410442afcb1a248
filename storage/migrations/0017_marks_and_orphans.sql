-- The mark that an imported time came with, such as hinted or paused. Any other claim has its mark as its source.
ALTER TABLE claims ADD COLUMN mark TEXT;

-- The messages of challenges whose owner was forgotten, until the bot has deleted them in Discord.
CREATE TABLE orphaned_messages (
    message_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    league_id  INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE
);
