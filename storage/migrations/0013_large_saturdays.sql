-- Saturday's own Mini becomes a 7x7. A league's 5x5 Saturdays, played or waiting, must not be compared with those.

ALTER TABLE leagues ADD COLUMN last_small_saturday INTEGER;
UPDATE leagues SET last_small_saturday = (
    SELECT max(puzzle) FROM puzzles WHERE league_id = leagues.id AND puzzle % 7 = 6 AND width = 5
);
