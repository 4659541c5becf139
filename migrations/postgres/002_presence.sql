-- Which seats have a socket on which node. Nodes report it all again if it is lost, so it need not be durable.
-- Times are Unix milliseconds.
CREATE UNLOGGED TABLE nodes (
    id      uuid   PRIMARY KEY,
    seen_at bigint NOT NULL
);

CREATE UNLOGGED TABLE presence (
    session uuid     NOT NULL,
    -- The seat's place in turn order, from 0.
    place   smallint NOT NULL,
    node    uuid     NOT NULL,
    -- Null while a socket is open.
    left_at bigint,
    PRIMARY KEY (session, place, node)
);
