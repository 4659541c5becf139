-- A session is its event log. Its row here is a summary that the same commit keeps true,
-- so that start-up, listings and expiry need not replay logs. Times are Unix milliseconds.
CREATE TABLE sessions (
    number     INTEGER PRIMARY KEY AUTOINCREMENT,
    id         BLOB    NOT NULL UNIQUE,
    seq        INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    has_work   INTEGER NOT NULL,
    game       TEXT    NOT NULL,
    public     INTEGER NOT NULL,
    status     TEXT    NOT NULL,
    -- Null until the game ends.
    ended_at   INTEGER,
    summary    TEXT    NOT NULL
) STRICT;

CREATE INDEX sessions_with_work ON sessions (number) WHERE has_work;
CREATE INDEX sessions_by_end ON sessions (ended_at);
CREATE INDEX listed ON sessions (number) WHERE public;
CREATE INDEX listed_by_game ON sessions (game, number) WHERE public;
CREATE INDEX listed_by_status ON sessions (status, number) WHERE public;
CREATE INDEX listed_by_game_and_status ON sessions (game, status, number) WHERE public;

CREATE TABLE events (
    session INTEGER NOT NULL,
    seq     INTEGER NOT NULL,
    body    TEXT    NOT NULL,
    PRIMARY KEY (session, seq)
) STRICT, WITHOUT ROWID;

-- When the service was last known to be up, which dates an outage.
CREATE TABLE heartbeat (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    at       INTEGER NOT NULL
) STRICT;
