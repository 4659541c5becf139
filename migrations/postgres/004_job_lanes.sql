-- A search is claimed by its lane, so that a cheap reply never waits for a dear one. An older node's go in the last.
ALTER TABLE jobs ADD COLUMN lane smallint NOT NULL DEFAULT 4;

DROP INDEX open_jobs;
CREATE INDEX open_jobs ON jobs (lane, due_at) WHERE answer IS NULL;
