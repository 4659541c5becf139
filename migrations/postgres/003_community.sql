-- Apps, players, ratings, matchmaking, the feed and webhooks. The same queries run on SQLite's copy of these
-- tables. A column named `body` or `sponsor` is JSON, and times are Unix milliseconds.
ALTER TABLE sessions ADD COLUMN app text NOT NULL DEFAULT 'default';
-- These are null unless its app's feed follows it. `awaited` has a bit for each place that is to move or to set up.
ALTER TABLE sessions ADD COLUMN ply bigint;
ALTER TABLE sessions ADD COLUMN awaited bigint;
ALTER TABLE sessions ADD COLUMN deadline bigint;

DROP INDEX listed;
DROP INDEX listed_by_game;
DROP INDEX listed_by_status;
DROP INDEX listed_by_game_and_status;
CREATE INDEX listed ON sessions (app, number) WHERE public;
CREATE INDEX listed_by_game ON sessions (app, game, number) WHERE public;
CREATE INDEX listed_by_status ON sessions (app, status, number) WHERE public;
CREATE INDEX listed_by_game_and_status ON sessions (app, game, status, number) WHERE public;
CREATE INDEX unlisted ON sessions (app, number) WHERE NOT public;

-- Kept true by its session's commits, but never by a plain move.
CREATE TABLE seats (
    session   uuid    NOT NULL REFERENCES sessions ON DELETE CASCADE,
    place     integer NOT NULL,
    player    uuid,
    -- The session's.
    number    bigint  NOT NULL,
    game      text    NOT NULL,
    is_over   boolean NOT NULL,
    is_public boolean NOT NULL,
    PRIMARY KEY (session, place)
);

CREATE INDEX seats_by_player ON seats (player, number) WHERE player IS NOT NULL;
CREATE INDEX seats_by_game ON seats (player, game, number) WHERE player IS NOT NULL;
CREATE INDEX seats_in_use ON seats (player, is_over, number) WHERE player IS NOT NULL AND NOT is_over;
CREATE INDEX public_seats ON seats (player, is_public, number) WHERE player IS NOT NULL AND is_public;

CREATE TABLE keys (
    id         uuid    PRIMARY KEY,
    hash       bytea   NOT NULL,
    created_at bigint  NOT NULL,
    revoked_at bigint,
    -- The AI time that it used on the last day on which it used any.
    day        bigint  NOT NULL,
    ai_ms      bigint  NOT NULL,
    body       text    NOT NULL
);

-- No other table holds a player's name.
CREATE TABLE players (
    id            uuid    PRIMARY KEY,
    app           text    NOT NULL,
    name          text    NOT NULL,
    external_id   text,
    username      text,
    password_hash text,
    is_banned     boolean NOT NULL,
    created_at    bigint  NOT NULL
);

CREATE UNIQUE INDEX players_by_external_id ON players (app, external_id) WHERE external_id IS NOT NULL;
CREATE UNIQUE INDEX players_by_username ON players (app, username) WHERE username IS NOT NULL;

CREATE TABLE tokens (
    hash       bytea   PRIMARY KEY,
    id         uuid    NOT NULL,
    player     uuid    NOT NULL,
    issuer     uuid,
    created_at bigint  NOT NULL
);

CREATE INDEX tokens_by_player ON tokens (player, created_at);

CREATE TABLE ratings (
    player         uuid    NOT NULL,
    game           text    NOT NULL,
    app            text    NOT NULL,
    is_established boolean NOT NULL,
    rating         float8  NOT NULL,
    deviation      float8  NOT NULL,
    volatility     float8  NOT NULL,
    games          bigint  NOT NULL,
    played_at      bigint  NOT NULL,
    PRIMARY KEY (player, game)
);

CREATE INDEX ranked ON ratings (app, game, rating, player);
CREATE INDEX ranked_if_established ON ratings (app, game, rating, player) WHERE is_established;

CREATE TABLE rating_changes (
    player  uuid    NOT NULL,
    session uuid    NOT NULL,
    change  bigint  NOT NULL,
    PRIMARY KEY (player, session)
);

CREATE TABLE seeks (
    id         uuid    PRIMARY KEY,
    player     uuid    NOT NULL,
    -- Its app and its terms.
    pool       text    NOT NULL,
    is_open    boolean NOT NULL,
    expires_at bigint  NOT NULL,
    sponsor    text    NOT NULL,
    body       text    NOT NULL
);

CREATE INDEX open_seeks ON seeks (pool) WHERE is_open;
CREATE INDEX seeks_by_player ON seeks (player, is_open);
CREATE INDEX seeks_by_expiry ON seeks (is_open, expires_at);

CREATE TABLE challenges (
    id         uuid    PRIMARY KEY,
    challenger uuid    NOT NULL,
    challenged uuid    NOT NULL,
    is_open    boolean NOT NULL,
    expires_at bigint  NOT NULL,
    sponsor    text    NOT NULL,
    body       text    NOT NULL
);

CREATE INDEX challenges_sent ON challenges (challenger) WHERE is_open;
CREATE INDEX challenges_received ON challenges (challenged) WHERE is_open;
CREATE INDEX challenges_by_expiry ON challenges (is_open, expires_at);

-- Games that are agreed, and whose sessions may not exist yet.
CREATE TABLE pairings (
    session uuid    PRIMARY KEY,
    body    text    NOT NULL
);

-- Its last row is never deleted, so no number is used twice.
CREATE TABLE feed (
    id       bigint  GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Ids do not commit in order, so a reader goes by this, which is given under a lock once the row is committed.
    number   bigint  UNIQUE,
    app      text    NOT NULL,
    at       bigint  NOT NULL,
    kind     text    NOT NULL,
    subject  uuid    NOT NULL,
    -- Whether it is the end of a rated game.
    is_rated boolean NOT NULL,
    body     text    NOT NULL
);

CREATE INDEX unnumbered ON feed (id) WHERE number IS NULL;
CREATE INDEX feed_by_app ON feed (app, number) WHERE number IS NOT NULL;
CREATE INDEX rated_endings ON feed (number) WHERE is_rated;

-- Places in the feed: how far games have been rated, and how far each app's entries have been deleted.
CREATE TABLE cursors (
    name    text    PRIMARY KEY,
    reached bigint  NOT NULL
);

CREATE TABLE webhooks (
    id          uuid    PRIMARY KEY,
    app         text    NOT NULL,
    secret      bytea   NOT NULL,
    -- The last entry of the feed that has been queued for it, or passed over.
    reached     bigint  NOT NULL,
    url         text    NOT NULL,
    -- Separated by spaces.
    types       text    NOT NULL,
    created_at  bigint  NOT NULL,
    is_disabled boolean NOT NULL,
    last_error  text
);

CREATE TABLE deliveries (
    webhook  uuid    NOT NULL,
    subject  uuid    NOT NULL,
    entry    bigint  NOT NULL,
    failures bigint  NOT NULL,
    -- Null while an earlier one of its subject waits.
    due_at   bigint,
    PRIMARY KEY (webhook, subject, entry)
);

CREATE INDEX due_deliveries ON deliveries (webhook, due_at) WHERE due_at IS NOT NULL;

-- Requests that came with an Idempotency-Key. What they made follows from the salt and that key, which is not stored.
CREATE TABLE requests (
    id     bytea   PRIMARY KEY,
    digest bytea   NOT NULL,
    salt   bytea   NOT NULL,
    at     bigint  NOT NULL
);

CREATE INDEX requests_by_age ON requests (at);
