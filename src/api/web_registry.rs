//! Stops the build when a game is missing from the browser client's list.

use crate::rules::GAMES;

const REGISTRY: &[u8] = include_bytes!("../web/games/registry.js");

const _: () = {
    let mut games = GAMES.as_slice();
    while let [game, rest @ ..] = games {
        assert!(is_exported(game.id), "a game lacks its line in src/web/games/registry.js");
        games = rest;
    }
};

/// Whether the list holds `{ id }`.
const fn is_exported(id: &str) -> bool {
    let mut text = REGISTRY;
    while let [_, rest @ ..] = text {
        if let [b'{', b' ', inside @ ..] = text
            && let Some((name, [b' ', b'}', ..])) = inside.split_at_checked(id.len())
            && name.eq_ignore_ascii_case(id.as_bytes())
        {
            return true;
        }
        text = rest;
    }
    false
}
