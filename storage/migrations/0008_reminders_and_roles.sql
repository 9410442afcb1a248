-- The welcome, the daily reminder, and the role for the latest winner.

ALTER TABLE leagues ADD COLUMN welcomed_in INTEGER;  -- the channel that was last given the welcome
ALTER TABLE leagues ADD COLUMN reminder_time TEXT;   -- HH:MM in the league's zone; NULL is off
ALTER TABLE leagues ADD COLUMN winner_role INTEGER;  -- NULL is off
ALTER TABLE leagues ADD COLUMN role_fault TEXT;      -- why the role could not be moved
UPDATE leagues SET welcomed_in = channel_id;         -- a league that is under way needs none

ALTER TABLE members ADD COLUMN ping_asked_at REAL;   -- NULL unless they want the reminder to ping them

-- By Discord id, so that the role can still be taken from a member who has just been forgotten.
CREATE TABLE role_holders (
    league_id  INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    discord_id INTEGER NOT NULL,
    role_id    INTEGER NOT NULL,
    is_certain INTEGER NOT NULL,  -- 0 while a request to give or take it is unanswered
    PRIMARY KEY (league_id, discord_id, role_id)
) WITHOUT ROWID;
