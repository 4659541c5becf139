CREATE TABLE tournaments (
    id         BLOB    NOT NULL UNIQUE,
    -- In order of creation.
    number     INTEGER NOT NULL UNIQUE,
    app        TEXT    NOT NULL,
    is_public  INTEGER NOT NULL,
    -- `open`, `running` or `finished`.
    status     TEXT    NOT NULL,
    updated_at INTEGER NOT NULL,
    -- When it next needs looking at, even if none of its games ends.
    due_at     INTEGER,
    sponsor    TEXT    NOT NULL,
    body       TEXT    NOT NULL
) STRICT;

CREATE INDEX tournaments_by_app ON tournaments (app, number);
CREATE INDEX tournaments_by_age ON tournaments (status, updated_at);
CREATE INDEX due_tournaments ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX unfinished_tournaments ON tournaments (sponsor) WHERE status <> 'finished';

CREATE TABLE tournament_games (
    tournament BLOB    NOT NULL,
    number     INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    -- Its session, until that is seen to have ended.
    live       BLOB,
    body       TEXT    NOT NULL,
    PRIMARY KEY (tournament, round, number)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX games_by_number ON tournament_games (tournament, number);
CREATE INDEX live_games ON tournament_games (tournament, live) WHERE live IS NOT NULL;

-- The players of a running tournament who have not been heard from since it began, or since they ran out of time.
CREATE TABLE absentees (
    tournament BLOB    NOT NULL,
    player     BLOB    NOT NULL,
    since      INTEGER NOT NULL,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;
