//! How an AI seat behaves towards a person.

use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Client, Server, Session};

/// Black, to move, has a rook, a horse and a cannon against nothing.
const RED_IS_LOST: &str = "3k5/r8/1cn6/9/9/9/9/9/9/4K4 b";

/// The person has Black, and the AI has Red.
fn against(server: &Client, mut ai: Value, position: Option<&str>) -> Session {
    ai["type"] = "ai".into();
    server.create(
        json!({ "game": "xiangqi", "position": position, "seats": { "red": ai, "black": { "type": "human" } } }),
    )
}

#[test]
fn a_draw_is_declined_with_a_mate_on_the_board_and_before_the_game_has_begun() {
    let server = Server::start(&[]);
    let mating = |level| against(&server, json!({ "level": level }), Some("R3k4/9/9/1R7/9/9/6ncc/6nrr/9/3K5 b"));
    for (session, seat) in
        [(mating(8), "black"), (mating(0), "black"), (server.create(json!({ "game": "xiangqi" })), "red")]
    {
        assert_eq!(session.act(seat, "offer_draw").ok()["status"], "playing");
        assert_eq!(session.event_types(), "created offer declined");
    }
}

#[test]
fn a_draw_that_is_offered_while_it_thinks_is_answered_before_it_moves() {
    let server = Server::start(&[]);
    let session = against(&server, json!({ "level": 1, "min_think_ms": 3000 }), None);
    session.post("black", "/actions", json!({ "type": "offer_draw" })).ok();
    session.await_view(|view| view["ply"] == 1);
    assert_eq!(session.event_types(), "created offer declined move");
}

#[test]
fn it_resigns_a_hopeless_game_only_if_it_may() {
    let server = Server::start(&[]);
    let reply = |ai| against(&server, ai, Some(RED_IS_LOST)).play("black", "a8a7").ok();
    assert_eq!(
        reply(json!({ "level": 4, "resign": true }))["result"],
        json!({ "winners": ["black"], "reason": "resignation" })
    );
    assert_eq!(reply(json!({ "level": 4 }))["ply"], 2);
    let level_game = against(&server, json!({ "level": 4, "resign": true, "book": false }), None);
    assert_eq!(level_game.await_view(|view| view["ply"] == 1)["status"], "playing");
}

#[test]
fn a_pause_delays_the_move_and_holds_no_worker() {
    let (server, began) = (Server::start(&["--ai-workers", "1"]), Instant::now());
    let pausing = against(&server, json!({ "level": 1, "min_think_ms": 10_000 }), None);
    against(&server, json!({ "level": 1, "min_think_ms": 300 }), None).await_view(|view| view["ply"] == 1);
    assert!(began.elapsed() >= Duration::from_millis(300));
    assert_eq!(pausing.view("")["ply"], 0);
}

#[test]
fn manners_are_checked_and_only_for_an_ai() {
    let server = Server::start(&[]);
    for (seat, named) in [
        (json!({ "type": "ai", "min_think_ms": 10_001 }), "min_think_ms"),
        (json!({ "type": "ai", "min_think_ms": -1 }), "min_think_ms"),
        (json!({ "type": "ai", "level": -1 }), "level"),
        (json!({ "type": "human", "resign": true }), "resign"),
    ] {
        let reply = server.post("/v1/sessions", json!({ "game": "gomoku", "seats": { "black": seat } }));
        assert!((400..500).contains(&reply.status) && reply.text.contains(named), "{reply:?}");
    }
}

#[test]
fn a_cheap_reply_comes_while_dear_ones_are_still_thinking() {
    let server = Server::start(&["--ai-workers", "1", "--max-think-ms", "60000"]);
    let dear = [(); 2].map(|()| against(&server, json!({ "budget": { "time_ms": 60_000 } }), None));
    server.await_metric("ai_searches", 2.0);
    against(&server, json!({ "level": 1, "book": false }), None).await_view(|view| view["ply"] == 1);
    assert!(dear.iter().all(|session| session.view("")["ply"] == 0));
}

#[test]
fn seats_open_in_many_ways_and_an_analysis_uses_the_book_only_if_asked() {
    let server = Server::start(&[]);
    let first_move = |seed| {
        let view = against(&server, json!({ "level": 4, "seed": seed }), None).await_view(|view| view["ply"] == 1);
        view["moves"][0].as_str().unwrap().to_owned()
    };
    let opened = (0..60).map(first_move).counts();
    assert!(opened.len() >= 4 && (opened.contains_key("c3c4") || opened.contains_key("g3g4")), "{opened:?}");
    let nodes = |ai| server.post("/v1/games/xiangqi/analysis", json!({ "ai": ai })).ok()["nodes"].as_u64().unwrap();
    assert!(nodes(json!({ "level": 4 })) > 0);
    assert_eq!(nodes(json!({ "level": 4, "book": true })), 0);
}

#[test]
fn the_catalogue_rates_every_level() {
    let game = Server::start(&[]).get("/v1/games/connect6").ok();
    let rated: Vec<_> = game["level_ratings"].as_array().unwrap().iter().map(|rating| &rating["level"]).collect();
    assert_eq!([json!(rated), game["levels"].clone()], [0; 2].map(|_| json!((0..=8).collect_vec())));
    assert_eq!(game["level_ratings"][4]["elo"], 1500);
}

#[test]
fn an_ai_signals_only_to_a_partner_that_knows_its_conventions() {
    let server = Server::start(&[]);
    // South has lost its general, and is to move.
    let reports = |conventions: bool, north: Value| {
        let report = |seed: u64| {
            let south =
                json!({ "type": "ai", "budget": { "iterations": 8 }, "seed": seed, "conventions": conventions });
            let session = server.create(json!({
                "game": "junqi",
                "position": "Fh1,8g6,4i4 Fq8,9g7,2o9 Fj17,2i15 Fa8,2c9 south 0 0,0,0,0 -",
                "moves": "g6-g7 pass pass pass",
                "seats": { "south": south, "east": { "type": "human" }, "north": north, "west": { "type": "human" } },
            }));
            session.await_view(|view| view["moves"][4].is_string())["moves"][4].clone()
        };
        (0..8).map(report).collect_vec()
    };
    let silent = reports(false, json!({ "type": "ai", "level": 8 }));
    assert_ne!(reports(true, json!({ "type": "ai", "level": 8 })), silent);
    for north in [
        json!({ "type": "human" }),
        json!({ "type": "ai", "level": 8, "conventions": false }),
        json!({ "type": "ai", "level": 1 }),
    ] {
        assert_eq!(reports(true, north), silent);
    }
}
