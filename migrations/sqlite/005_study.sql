CREATE TABLE reviews (
    session BLOB    NOT NULL PRIMARY KEY,
    body    TEXT    NOT NULL
) STRICT;

-- Only a player's first try at a puzzle counts.
CREATE TABLE puzzle_results (
    player    BLOB    NOT NULL,
    game      TEXT    NOT NULL,
    puzzle    TEXT    NOT NULL,
    is_solved INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    PRIMARY KEY (player, game, puzzle)
) STRICT, WITHOUT ROWID;
