-- The notes of a puzzle that came from a member's file.

ALTER TABLE puzzles ADD COLUMN notes TEXT NOT NULL DEFAULT '';
