-- Puzzles other than the day's, where a solver's time went, and flagged clues.

-- A one-off puzzle has no date to be found by, so its `puzzle` is minus a random number, and `day` has a date to show.
ALTER TABLE puzzles ADD COLUMN kind TEXT NOT NULL DEFAULT 'daily';  -- or replay, practice or challenge
ALTER TABLE puzzles ADD COLUMN day INTEGER;
ALTER TABLE puzzles ADD COLUMN owner_id INTEGER REFERENCES members ON DELETE CASCADE;  -- who asked for a one-off
ALTER TABLE puzzles ADD COLUMN made_at REAL;
ALTER TABLE puzzles ADD COLUMN channel_id INTEGER;  -- of a challenge's message
ALTER TABLE puzzles ADD COLUMN message_id INTEGER;
ALTER TABLE puzzles ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzles ADD COLUMN circled TEXT NOT NULL DEFAULT '[]';  -- JSON: the squares that a theme marks
CREATE INDEX puzzles_by_owner ON puzzles (owner_id, made_at) WHERE owner_id IS NOT NULL;
CREATE INDEX challenges_by_age ON puzzles (made_at) WHERE kind = 'challenge';

-- Making a puzzle reads every answer and clue that its league has had. This index holds them side by side on the disk.
ALTER TABLE puzzles ADD COLUMN answers TEXT NOT NULL DEFAULT '';  -- one a line, in the order of the entries
UPDATE puzzles SET answers = (SELECT group_concat(json_extract(value, '$[4]'), char(10)) FROM json_each(entries));
CREATE INDEX puzzles_had ON puzzles (league_id, puzzle, answers, clues) WHERE puzzle > 0;

ALTER TABLE solves ADD COLUMN spent TEXT NOT NULL DEFAULT '{}';  -- JSON: seconds, by the entry's place in the puzzle
UPDATE solves SET typed_at = '{}' WHERE ended_at IS NOT NULL;

CREATE TABLE flags (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    clue      TEXT NOT NULL,
    answer    TEXT NOT NULL,
    member_id INTEGER REFERENCES members ON DELETE SET NULL,
    at        REAL NOT NULL,
    UNIQUE (league_id, clue, member_id)
);
CREATE INDEX flags_by_member ON flags (member_id);
