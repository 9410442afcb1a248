-- Each game has had its own counts of changes, in `revisions`, since format 3.
ALTER TABLE leagues DROP COLUMN revision;
ALTER TABLE leagues DROP COLUMN past_revision;
