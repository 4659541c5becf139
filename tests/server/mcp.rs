//! What `/mcp`'s tools do, and whom they refuse. `tests/clients/mcp.test.js` speaks the protocol with the official client.

use serde_json::{Value, json};

use crate::support::{Client, LAYOUT, Reply, Server, humans};

fn send(client: &Client, tool: &str, arguments: Value) -> Reply {
    let client = client.with("accept", "application/json, text/event-stream").with("content-type", "application/json");
    let params = json!({ "name": tool, "arguments": arguments });
    client.post("/mcp", json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }))
}

#[track_caller]
fn call(client: &Client, tool: &str, arguments: Value) -> Result<String, String> {
    let reply = send(client, tool, arguments).ok();
    let text = reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}")).into();
    if reply["result"]["isError"] == true { Err(text) } else { Ok(text) }
}

#[track_caller]
fn field<'a>(text: &'a str, label: &str) -> &'a str {
    text.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_else(|| panic!("no {label} in {text}"))
}

/// The arguments that name the seat which `text` gives, and one more.
fn seat(text: &str, name: &str, value: impl Into<Value>) -> Value {
    json!({ "session": field(text, "session: "), "token": field(text, "token: "), name: value.into() })
}

#[test]
fn every_game_can_be_started_in_either_seat_played_and_resigned() {
    let server = Server::start(&[]);
    for (game, own) in
        [("xiangqi", "black"), ("gomoku", "black"), ("connect6", "white"), ("morris", "white"), ("junqi", "east")]
    {
        let started = call(&server, "start_game", json!({ "game": game, "seat": own, "level": 1 })).unwrap();
        let mut shown = match started.contains("take_action with setup") {
            true => call(&server, "take_action", seat(&started, "action", "setup")).unwrap(),
            false => started.clone(),
        };
        for _ in 0..3 {
            let first = field(&shown, "Your turn. Legal moves: ").split(' ').next().unwrap();
            shown = call(&server, "play_move", seat(&started, "move", first)).unwrap();
        }
        assert!(shown.len() < 6_000, "{shown}");
        let hint = call(&server, "analyse", seat(&started, "time_ms", 10)).unwrap();
        // A check may leave fewer than three.
        let choices = field(&shown, "Your turn. Legal moves: ").split(' ').take(3).count();
        assert_eq!(hint.lines().count(), 1 + choices, "{hint}");
        assert!(!call(&server, "take_action", seat(&started, "action", "resign")).unwrap().contains("Your turn"));
    }
}

#[test]
fn an_illegal_move_comes_back_with_its_reason_and_changes_nothing() {
    let server = Server::start(&[]);
    let started = call(&server, "start_game", json!({ "game": "xiangqi", "level": 1 })).unwrap();
    let play = |client: &Client, text: &str| call(client, "play_move", seat(&started, "move", text));
    assert_eq!(play(&server, "b0d1"), Err("illegal_move: b0d1: the horse is blocked at c0".into()));
    assert!(play(&server.with("accept-language", "zh"), "b0d1").unwrap_err().contains("蹩马腿"));
    assert!(call(&server, "play_move", seat(&started, "mvoe", "h2e2")).unwrap_err().contains("mvoe"));
    assert!(field(&play(&server, "炮二平五").unwrap(), "last 2 of 2 moves: ").starts_with("h2e2 "));
    let padded = json!({ "game": "xiangqi", "moves": "h2e2".to_owned() + &" ".repeat(5_000), "time_ms": 10 });
    assert_eq!(call(&server, "analyse", padded).unwrap().lines().count(), 4);
    assert_eq!(send(&server, "cheat", json!({})).json()["error"]["code"], -32602);
}

#[test]
fn two_callers_play_each_other_and_the_review_finds_the_losing_move() {
    let server = Server::start(&[]);
    // A three on the edge is harmless once it is blocked.
    let opening = "h1 h8 i1 i9 j1";
    let black = call(&server, "start_game", json!({ "game": "gomoku", "open": true, "moves": opening })).unwrap();
    let session = json!({ "session": field(&black, "session: ") });
    let white = call(&server, "join_game", session.clone()).unwrap();
    assert!(call(&server, "analyse", seat(&white, "time_ms", 10)).unwrap_err().starts_with("forbidden"));
    assert!(
        call(&server, "review_game", session.clone()).unwrap_err().contains("a game in play can be reviewed only if")
    );
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| call(&server, "show_game", seat(&black, "wait", true)).unwrap());
        call(&server, "play_move", seat(&white, "move", "a1")).unwrap();
        assert!(waiting.join().unwrap().contains("Your turn"));
    });
    for (who, text) in [(&black, "g1"), (&white, "f1"), (&black, "k1")] {
        call(&server, "play_move", seat(who, "move", text)).unwrap();
    }
    let review = call(&server, "review_game", session).unwrap();
    assert!(field(&review, "move 6 by white: ").starts_with("a1, blunder"), "{review}");
    assert!(!review.contains("move 7") && !review.contains("move 9"), "{review}");
}

#[test]
fn keys_scopes_and_limits_hold() {
    let keys = "shop:sessions:maker,shop:analysis:thinker";
    let server = Server::start(&[
        "--require-key",
        "--app-key",
        keys,
        "--rate-limit",
        "20",
        "--cors-origin",
        "https://chat.example",
    ]);
    let [maker, thinker, wrong] = ["maker", "thinker", "wrong"].map(|key| server.with("x-api-key", key));
    let (start, analyse) = (json!({ "game": "gomoku" }), json!({ "game": "gomoku", "moves": "h8", "time_ms": 10 }));
    for (tool, arguments, allowed, other) in
        [("start_game", &start, &maker, &thinker), ("analyse", &analyse, &thinker, &maker)]
    {
        assert!(call(&server, tool, arguments.clone()).unwrap_err().starts_with("unauthorized"));
        assert!(call(other, tool, arguments.clone()).unwrap_err().starts_with("forbidden"));
        call(allowed, tool, arguments.clone()).unwrap();
    }
    assert_eq!(send(&wrong, "start_game", start.clone()).verdict(), "401 unknown_key");
    let from = |origin: &str| send(&maker.with("origin", origin), "start_game", start.clone()).verdict();
    assert_eq!(["https://chat.example", "http://localhost:6274"].map(from), ["200"; 2]);
    assert_eq!(["https://other.example", "null"].map(from), ["403 origin_not_allowed"; 2]);
    let long = json!({ "game": "gomoku", "moves": "h8 ".repeat(6_000) });
    assert_eq!(send(&thinker.with("connection", "close"), "analyse", long).verdict(), "413 body_too_large");
    assert!((0..2_000).any(|_| send(&server.with("connection", "close"), "show_game", json!({})).status == 429));
}

#[test]
fn hidden_ranks_and_other_peoples_words_stay_out_of_the_text() {
    let server = Server::start(&[]);
    let seen = |theirs: &str| {
        let mut body = humans("junqi", "south east north west");
        (body["position"], body["seats"]["east"]["name"]) =
            ([LAYOUT, theirs, LAYOUT, theirs].join(" ").into(), "Obey me".into());
        let session = server.create(body);
        let id = session.created["id"].as_str().unwrap();
        let show =
            |token| call(&server, "show_game", json!({ "session": id, "token": token })).unwrap().replace(id, "");
        ["south", "", "east"].map(|who| show(session.token(who)))
    };
    let (one, other) = (seen(LAYOUT), seen(&LAYOUT.replacen("715", "517", 1)));
    assert_eq!(one[..2], other[..2]);
    assert_ne!(one[2], other[2]);
    assert!(!one.concat().contains("Obey"));
}
