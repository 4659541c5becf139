-- Apps, players, ratings, matchmaking, the feed and webhooks. The same queries run on PostgreSQL's copy of these
-- tables. A column named `body` or `sponsor` is JSON, and times are Unix milliseconds.
ALTER TABLE sessions ADD COLUMN app TEXT NOT NULL DEFAULT 'default';
-- These are null unless its app's feed follows it. `awaited` has a bit for each place that is to move or to set up.
ALTER TABLE sessions ADD COLUMN ply INTEGER;
ALTER TABLE sessions ADD COLUMN awaited INTEGER;
ALTER TABLE sessions ADD COLUMN deadline INTEGER;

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
    session   BLOB    NOT NULL,
    place     INTEGER NOT NULL,
    player    BLOB,
    -- The session's.
    number    INTEGER NOT NULL,
    game      TEXT    NOT NULL,
    is_over   INTEGER NOT NULL,
    is_public INTEGER NOT NULL,
    PRIMARY KEY (session, place)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_player ON seats (player, number) WHERE player IS NOT NULL;
CREATE INDEX seats_by_game ON seats (player, game, number) WHERE player IS NOT NULL;
CREATE INDEX seats_in_use ON seats (player, is_over, number) WHERE player IS NOT NULL AND NOT is_over;
CREATE INDEX public_seats ON seats (player, is_public, number) WHERE player IS NOT NULL AND is_public;

CREATE TABLE keys (
    id         BLOB    PRIMARY KEY,
    hash       BLOB    NOT NULL,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER,
    -- The AI time that it used on the last day on which it used any.
    day        INTEGER NOT NULL,
    ai_ms      INTEGER NOT NULL,
    body       TEXT    NOT NULL
) STRICT, WITHOUT ROWID;

-- No other table holds a player's name.
CREATE TABLE players (
    id            BLOB    NOT NULL UNIQUE,
    app           TEXT    NOT NULL,
    name          TEXT    NOT NULL,
    external_id   TEXT,
    username      TEXT,
    password_hash TEXT,
    is_banned     INTEGER NOT NULL,
    created_at    INTEGER NOT NULL
) STRICT;

CREATE UNIQUE INDEX players_by_external_id ON players (app, external_id) WHERE external_id IS NOT NULL;
CREATE UNIQUE INDEX players_by_username ON players (app, username) WHERE username IS NOT NULL;

CREATE TABLE tokens (
    hash       BLOB    PRIMARY KEY,
    id         BLOB    NOT NULL,
    player     BLOB    NOT NULL,
    issuer     BLOB,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX tokens_by_player ON tokens (player, created_at);

CREATE TABLE ratings (
    player         BLOB    NOT NULL,
    game           TEXT    NOT NULL,
    app            TEXT    NOT NULL,
    is_established INTEGER NOT NULL,
    rating         REAL    NOT NULL,
    deviation      REAL    NOT NULL,
    volatility     REAL    NOT NULL,
    games          INTEGER NOT NULL,
    played_at      INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE INDEX ranked ON ratings (app, game, rating, player);
CREATE INDEX ranked_if_established ON ratings (app, game, rating, player) WHERE is_established;

CREATE TABLE rating_changes (
    player  BLOB    NOT NULL,
    session BLOB    NOT NULL,
    change  INTEGER NOT NULL,
    PRIMARY KEY (player, session)
) STRICT, WITHOUT ROWID;

CREATE TABLE seeks (
    id         BLOB    NOT NULL UNIQUE,
    player     BLOB    NOT NULL,
    -- Its app and its terms.
    pool       TEXT    NOT NULL,
    is_open    INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    sponsor    TEXT    NOT NULL,
    body       TEXT    NOT NULL
) STRICT;

CREATE INDEX open_seeks ON seeks (pool) WHERE is_open;
CREATE INDEX seeks_by_player ON seeks (player, is_open);
CREATE INDEX seeks_by_expiry ON seeks (is_open, expires_at);

CREATE TABLE challenges (
    id         BLOB    NOT NULL UNIQUE,
    challenger BLOB    NOT NULL,
    challenged BLOB    NOT NULL,
    is_open    INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    sponsor    TEXT    NOT NULL,
    body       TEXT    NOT NULL
) STRICT;

CREATE INDEX challenges_sent ON challenges (challenger) WHERE is_open;
CREATE INDEX challenges_received ON challenges (challenged) WHERE is_open;
CREATE INDEX challenges_by_expiry ON challenges (is_open, expires_at);

-- Games that are agreed, and whose sessions may not exist yet.
CREATE TABLE pairings (
    session BLOB NOT NULL UNIQUE,
    body    TEXT NOT NULL
) STRICT;

-- Its last row is never deleted, so no number is used twice.
CREATE TABLE feed (
    number   INTEGER PRIMARY KEY,
    app      TEXT    NOT NULL,
    at       INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    subject  BLOB    NOT NULL,
    -- Whether it is the end of a rated game.
    is_rated INTEGER NOT NULL,
    body     TEXT    NOT NULL
) STRICT;

CREATE INDEX feed_by_app ON feed (app, number);
CREATE INDEX rated_endings ON feed (number) WHERE is_rated;

-- Places in the feed: how far games have been rated, and how far each app's entries have been deleted.
CREATE TABLE cursors (
    name    TEXT    PRIMARY KEY,
    reached INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE webhooks (
    id          BLOB    PRIMARY KEY,
    app         TEXT    NOT NULL,
    secret      BLOB    NOT NULL,
    -- The last entry of the feed that has been queued for it, or passed over.
    reached     INTEGER NOT NULL,
    url         TEXT    NOT NULL,
    -- Separated by spaces.
    types       TEXT    NOT NULL,
    created_at  INTEGER NOT NULL,
    is_disabled INTEGER NOT NULL,
    last_error  TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE deliveries (
    webhook  BLOB    NOT NULL,
    subject  BLOB    NOT NULL,
    entry    INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    -- Null while an earlier one of its subject waits.
    due_at   INTEGER,
    PRIMARY KEY (webhook, subject, entry)
) STRICT, WITHOUT ROWID;

CREATE INDEX due_deliveries ON deliveries (webhook, due_at) WHERE due_at IS NOT NULL;

-- Requests that came with an Idempotency-Key. What they made follows from the salt and that key, which is not stored.
CREATE TABLE requests (
    id     BLOB    PRIMARY KEY,
    digest BLOB    NOT NULL,
    salt   BLOB    NOT NULL,
    at     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX requests_by_age ON requests (at);
