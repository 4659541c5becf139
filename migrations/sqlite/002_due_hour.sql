-- The hour since 1970 in which a session's next work is due, or 0 if it has none. It is coarse so that few moves
-- rewrite its index. The earlier 1 for "has work" reads as long overdue, which the session's next commit corrects.
DROP INDEX sessions_with_work;
ALTER TABLE sessions RENAME COLUMN has_work TO due_hour;
CREATE INDEX sessions_by_due ON sessions (due_hour) WHERE due_hour;
