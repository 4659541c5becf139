CREATE TABLE tournaments (
    id         uuid    NOT NULL UNIQUE,
    -- In order of creation.
    number     bigint  NOT NULL UNIQUE,
    app        text    NOT NULL,
    is_public  boolean NOT NULL,
    -- `open`, `running` or `finished`.
    status     text    NOT NULL,
    updated_at bigint  NOT NULL,
    -- When it next needs looking at, even if none of its games ends.
    due_at     bigint,
    sponsor    text    NOT NULL,
    body       text    NOT NULL
);

CREATE INDEX tournaments_by_app ON tournaments (app, number);
CREATE INDEX tournaments_by_age ON tournaments (status, updated_at);
CREATE INDEX due_tournaments ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX unfinished_tournaments ON tournaments (sponsor) WHERE status <> 'finished';

CREATE TABLE tournament_games (
    tournament uuid    NOT NULL,
    number     bigint  NOT NULL,
    round      bigint  NOT NULL,
    -- Its session, until that is seen to have ended.
    live       uuid,
    body       text    NOT NULL,
    PRIMARY KEY (tournament, round, number)
);

CREATE UNIQUE INDEX games_by_number ON tournament_games (tournament, number);
CREATE INDEX live_games ON tournament_games (tournament, live) WHERE live IS NOT NULL;

-- The players of a running tournament who have not been heard from since it began, or since they ran out of time.
CREATE TABLE absentees (
    tournament uuid    NOT NULL,
    player     uuid    NOT NULL,
    since      bigint  NOT NULL,
    PRIMARY KEY (tournament, player)
);
