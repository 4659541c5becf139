use serde_json::json;

use super::World;
use super::world::column;
use crate::support::humans;

on_every_store!(
    a_rated_game_moves_both_ratings_and_the_leaderboard,
    a_lone_player_and_a_team_are_rated_against_the_ai;
    each_game_is_rated_once_through_crashes
);

fn a_rated_game_moves_both_ratings_and_the_leaderboard(world: World) {
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| world.player(name));
    let rated = || world.gomoku([&ann, &bo], json!({ "rated": true }));
    bo.act(&world.gomoku([&ann, &bo], json!({})), "resign").ok();
    bo.act(&rated(), "abort").ok();
    assert!(ann.rating("gomoku").is_null());
    let game = rated();
    ann.play(&game, "h8").ok();
    assert_eq!(ann.act(&game, "request_undo").verdict(), "403 offer_not_allowed");
    assert_eq!(bo.post(&format!("{game}/analysis"), json!({})).verdict(), "403 hints_off");
    bo.act(&game, "resign").ok();
    assert_eq!(ann.rating("gomoku"), json!({ "rating": 1741, "deviation": 397, "provisional": true, "games": 1 }));
    assert_eq!(column(&bo.get("/v1/players/me/sessions").ok()["sessions"], "rating_change"), "-241 null null");

    let drawn = world.gomoku([&cy, &bo], json!({ "rated": true }));
    [&cy, &bo].iter().for_each(|player| _ = player.act(&drawn, "offer_draw").ok());
    let first = ann.get("/v1/games/gomoku/leaderboard?limit=2").ok();
    let rest = ann.get(&format!("/v1/games/gomoku/leaderboard?cursor={}", first["next_cursor"].as_str().unwrap())).ok();
    assert_eq!(
        [column(&first["players"], "name"), column(&rest["players"], "name"), column(&rest["players"], "rank")],
        ["Ann Cy", "Bo", "3"]
    );
    for (caller, path) in [
        (world.app(), "gomoku/leaderboard?established"),
        (world.app(), "morris/leaderboard"),
        (world.keyed("rival"), "gomoku/leaderboard"),
    ] {
        assert_eq!(caller.get(&format!("/v1/games/{path}")).ok(), json!({ "players": [], "next_cursor": null }));
    }
}

fn a_lone_player_and_a_team_are_rated_against_the_ai(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let against = |level: u8| json!({ "game": "morris", "rated": true, "seats": { "white": { "type": "human" }, "black": { "type": "ai", "level": level } } });
    for (player, level) in [(&ann, 1), (&bo, 8)] {
        let session = player.create(against(level)).on(&world.stranger());
        let win = json!({ "type": "end", "result": { "winners": ["white"] } });
        assert_eq!(
            [session.post("owner", "/actions", win).verdict(), session.delete("owner").verdict()],
            ["403 rated_needs_admin"; 2]
        );
        player.act(&session.path(""), "resign").ok();
    }
    assert_eq!([&ann, &bo].map(|player| player.rating("morris")["rating"].take()), [800, 1440]);

    let seats =
        json!({ "south": { "type": "human", "player": ann.id }, "north": { "type": "human", "player": bo.id } });
    let game = world.app().create(json!({ "game": "junqi", "rated": true, "seats": seats }));
    world.admin().post(&game.path("/actions"), json!({ "type": "end", "result": { "winners": ["south"] } })).ok();
    assert_eq!([&ann, &bo].map(|player| player.rating("junqi")["rating"].take()), [1741, 1741]);
}

fn each_game_is_rated_once_through_crashes(mut world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    for round in 0..4 {
        let games = [(); 5].map(|()| world.gomoku([&ann, &bo], json!({ "rated": true })));
        let losers = [bo.on(&world), bo.on(&world)];
        crate::support::race(5, |number| losers[number % 2].act(&games[number], "resign").ok());
        if round == 0 {
            assert_eq!(world.admin().delete(&games[0]).status, 204);
        }
        world.restart();
    }
    assert_eq!([&ann, &bo].map(|player| player.on(&world).rating("gomoku")["games"].take()), [20, 20]);
    let changes: Vec<_> = world
        .feed()
        .into_iter()
        .filter(|event| event["type"] == "player.rated" && event["data"]["player"] == ann.id)
        .collect();
    let sum: i64 = changes.iter().map(|event| event["data"]["change"].as_i64().unwrap()).sum();
    assert_eq!((changes.len(), json!(1500 + sum)), (20, ann.on(&world).rating("gomoku")["rating"].take()));
}

#[test]
fn a_game_that_would_make_ratings_mean_less_cannot_be_rated() {
    let world = World::in_memory();
    let ann = world.player("Ann");
    let with_ai = |ai| json!({ "black": { "type": "human" }, "white": ai });
    for (field, value, verdict) in [
        ("hints", json!(true), "422 rated_with_help"),
        ("allow", json!({ "undo": true }), "422 rated_with_help"),
        ("moves", json!("h8"), "422 rated_with_setup"),
        ("options", json!({ "size": 9 }), "422 rated_with_setup"),
        ("variant", json!("renju"), "422 unrated_variant"),
        ("seats", with_ai(json!({ "type": "ai", "level": 8, "budget": { "depth": 1 } })), "422 unrated_ai"),
        ("seats", with_ai(json!({ "type": "ai", "seed": 1 })), "422 unrated_ai"),
        ("seats", humans("gomoku", "black white")["seats"].take(), "422 rated_without_player"),
        ("public", json!(true), "201"),
    ] {
        assert_eq!(
            ann.post("/v1/sessions", json!({ "game": "gomoku", "rated": true, field: value })).verdict(),
            verdict,
            "{field}"
        );
    }
    let open = ann.create(json!({ "game": "gomoku", "rated": true, "seats": with_ai(json!({ "type": "open" })) }));
    assert_eq!(world.stranger().post(&open.path("/join"), json!({})).verdict(), "401 rated_needs_player");
}
