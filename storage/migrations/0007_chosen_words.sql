-- The answer that an admin had a puzzle built around, or NULL. A change of level does not replace such a puzzle.

ALTER TABLE puzzles ADD COLUMN chosen_word TEXT;
