-- A session is its event log. Its row here is a summary that the same statement keeps true,
-- so that nodes need not replay logs to find work. Times are Unix milliseconds.
CREATE TABLE sessions (
    id         uuid    PRIMARY KEY,
    number     bigint  GENERATED ALWAYS AS IDENTITY,
    seq        bigint  NOT NULL,
    updated_at bigint  NOT NULL,
    -- When its next pending work is due; null if it has none.
    due_at     bigint,
    game       text    NOT NULL,
    public     boolean NOT NULL,
    status     text    NOT NULL,
    -- Null until the game ends.
    ended_at   bigint,
    summary    text    NOT NULL
) WITH (fillfactor = 70);

CREATE INDEX sessions_by_due ON sessions (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX sessions_by_end ON sessions (ended_at);
CREATE INDEX listed ON sessions (number) WHERE public;
CREATE INDEX listed_by_game ON sessions (game, number) WHERE public;
CREATE INDEX listed_by_status ON sessions (status, number) WHERE public;
CREATE INDEX listed_by_game_and_status ON sessions (game, status, number) WHERE public;

CREATE TABLE events (
    session uuid   NOT NULL REFERENCES sessions ON DELETE CASCADE,
    seq     bigint NOT NULL,
    body    text   NOT NULL,
    PRIMARY KEY (session, seq)
);

-- When any node last served, and the last stretch in which none did.
CREATE TABLE heartbeat (
    only_row     boolean PRIMARY KEY CHECK (only_row),
    at           bigint  NOT NULL,
    outage_start bigint,
    outage_end   bigint
);

-- Searches for any worker to claim. Whoever waits for one posts it again if it is lost, so it need not be durable.
CREATE UNLOGGED TABLE jobs (
    id          uuid        PRIMARY KEY,
    is_urgent   boolean     NOT NULL,
    due_at      timestamptz NOT NULL,
    question    text        NOT NULL,
    lease       uuid,
    lease_until timestamptz NOT NULL DEFAULT '-infinity',
    answer      text
);

CREATE INDEX open_jobs ON jobs (is_urgent, due_at) WHERE answer IS NULL;
