-- A round is a run of quizzes in one channel. Each earlier quiz was a round of its own.
ALTER TABLE quizzes ADD COLUMN number INTEGER NOT NULL DEFAULT 1;  -- its place in its round
ALTER TABLE quizzes ADD COLUMN round_length INTEGER NOT NULL DEFAULT 1;
ALTER TABLE quizzes ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;  -- closed, though no newer quiz has followed it
