CREATE TABLE reviews (
    session uuid    NOT NULL PRIMARY KEY,
    body    text    NOT NULL
);

-- Only a player's first try at a puzzle counts.
CREATE TABLE puzzle_results (
    player    uuid    NOT NULL,
    game      text    NOT NULL,
    puzzle    text    NOT NULL,
    is_solved boolean NOT NULL,
    at        bigint  NOT NULL,
    PRIMARY KEY (player, game, puzzle)
);
