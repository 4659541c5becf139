//! No game hangs: first moves, aborting, leaving, the owner's word, presence and claims.

use serde_json::{Value, json};

use crate::support::postgres::Instance;
use crate::support::{Client, Database, Server, Session, eventually, humans};

fn clocked(clock: Value) -> Value {
    let mut body = humans("gomoku", "black white");
    body["clock"] = clock;
    body
}

fn claimable() -> Value {
    clocked(json!({ "initial_ms": 600_000, "absence_ms": 1_000 }))
}

/// Returns the session with the new seat's token among its own.
fn join(session: &Session, seat: &str) -> Session {
    let mut joined = session.clone();
    joined.created["tokens"][seat] =
        session.post("", "/join", json!({ "seat": seat, "name": "Bo" })).ok()["token"].clone();
    joined
}

fn claim_in_the_end(session: &Session, who: &str) -> Value {
    eventually(|| Some(session.act(who, "claim")).filter(|reply| reply.status == 200)).ok()["result"].clone()
}

#[test]
fn a_missed_first_move_aborts_the_game_with_nobody_asking_and_exports_no_draw() {
    let server = Server::start(&[]);
    let session = server.create(clocked(json!({ "initial_ms": 60_000, "first_move_ms": 100 })));
    assert!(session.created["clock"]["deadline"].is_string());
    server.await_metric("events_total", 2.0);
    assert_eq!(session.view("")["result"], json!({ "winners": [], "reason": "aborted" }));
    assert!(session.get("", "/record").text.contains("RE[Void]"));
    assert!(session.get("", "/board.txt").text.contains(": aborted"));
    let xiangqi = server.create(humans("xiangqi", "red black"));
    xiangqi.act("black", "abort").ok();
    assert!(xiangqi.get("", "/record").text.contains("[Result \"*\"]"));
}

#[test]
fn a_first_move_limit_outlasts_a_restart_and_goes_into_the_rematch() {
    let database = Database::new();
    let server = database.serve(&[]);
    let session =
        server.create(clocked(json!({ "move_ms": 60_000, "first_move_ms": 1_500, "first_move_miss": "lose" })));
    drop(server);
    let server = database.serve(&[]);
    let mut session = session.on(&server);
    let result = session.await_view(|view| view["status"] == "finished")["result"].clone();
    assert_eq!(result, json!({ "winners": ["white"], "reason": "timeout" }));
    session.act("black", "rematch").ok();
    session.created["id"] = session.act("white", "rematch").ok()["next_session"].clone();
    assert_eq!(session.view("")["clock"]["first_move_miss"], "lose");
}

#[test]
fn the_clocks_new_fields_are_checked() {
    let server = Server::start(&[]);
    for (clock, cause) in [
        (json!({ "first_move_ms": 5 }), "initial_ms"),
        (json!({ "move_ms": 5, "first_move_ms": 0 }), "first_move_ms"),
        (json!({ "move_ms": 5, "first_move_miss": "lose" }), "first_move_ms"),
        (json!({ "move_ms": 5, "absence_ms": 999 }), "absence_ms"),
    ] {
        assert!(server.post("/v1/sessions", clocked(clock)).refused(422, "invalid_option").contains(cause));
    }
}

#[test]
fn an_abort_stops_the_ai_and_comes_too_late_after_its_reply() {
    let server = Server::start(&[]);
    let slow = json!({ "type": "ai", "budget": { "time_ms": 10_000 } });
    let session = server.create(json!({ "game": "xiangqi", "seats": { "red": { "type": "human" }, "black": slow } }));
    session.post("red", "/moves", json!({ "move": "h2e2" })).ok();
    let abort = || session.post("red", "/actions", json!({ "type": "abort", "revision": 1 })).ok();
    assert_eq!([&abort()["result"]["reason"], &abort()["seq"]], [&json!("aborted"), &json!(3)]);
    server.await_metric("ai_searches", 0.0);
    let session = server.create(json!({ "game": "gomoku" }));
    session.play("black", "h8").ok();
    assert!(session.act("black", "abort").refused(409, "wrong_status").contains("both sides"));
}

/// `here` and `there` share a store.
fn a_seat_that_is_left_is_open_again_and_its_token_void(here: &Client, there: &Client) {
    let seats = json!({ "south": { "type": "human" }, "east": { "type": "open" }, "west": { "type": "open" } });
    let table = here.create(json!({ "game": "junqi", "seats": seats, "public": true }));
    assert!(table.post("south", "/join", json!({})).refused(409, "seat_taken").contains("already holds south"));
    for _ in 0..2 {
        let guest = join(&table, "east");
        let mut socket = guest.on(there).connect("east");
        let view = guest.post("east", "/actions", json!({ "type": "leave", "revision": 0 })).ok();
        assert_eq!([&view["you"], &view["seats"]["east"]], [&json!(null), &json!({ "type": "open", "name": null })]);
        assert_eq!((socket.next()["type"].as_str(), socket.close_code()), (Some("left"), 4403));
        guest.on(there).get("east", "").refused(401, "unauthorized");
        assert_eq!(there.get("/v1/sessions").ok()["sessions"][0]["seats"]["east"]["type"], "open");
    }
    join(&join(&table, "east"), "west").act("west", "leave").refused(409, "wrong_status");
}

#[test]
fn a_seat_can_be_given_up_at_a_waiting_table() {
    let database = Database::new();
    let server = database.serve(&["--idle-secs", "0"]);
    a_seat_that_is_left_is_open_again_and_its_token_void(&server, &server);
}

#[test]
fn only_the_owner_ends_a_game_with_a_stated_result() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    let end = json!({ "type": "end", "result": { "winners": ["black"] } });
    session.post("black", "/actions", end.clone()).refused(403, "forbidden");
    session.post("", "/actions", end.clone()).refused(401, "unauthorized");
    assert!(session.act("owner", "end").refused(400, "invalid_request").contains("result"));
    session.act("owner", "abort").refused(403, "forbidden");
    let mut owner = session.connect("owner");
    owner.send(&end);
    assert_eq!(owner.next()["type"], "ack");
    let result = session.post("owner", "/actions", end).ok()["result"].clone();
    assert_eq!(result, json!({ "winners": ["black"], "reason": "adjudication" }));
    assert!(session.get("", "/record").text.contains("[Result \"0-1\"]"));
}

/// Black is `here`, and white `there`.
fn a_player_who_left_is_seen_to_and_can_be_claimed_against(here: &Client, there: &Client) {
    let session = here.create(claimable());
    let mut black = session.try_connect("black", "presence=true").unwrap();
    assert_eq!(black.next_of("presence"), json!({ "type": "presence", "connected": ["black"], "claimable_at": null }));
    let [first, second] = [(); 2].map(|()| session.on(there).connect("white"));
    assert_eq!(session.view("")["connected"], json!(["black", "white"]));
    assert_eq!(black.next_of("presence")["connected"], json!(["black", "white"]));
    session.play("black", "h8").ok();
    drop(first);
    assert!(session.act("black", "claim").refused(409, "wrong_status").contains("has not left"));
    drop(second);
    let gone = black.next_of("presence");
    assert!(gone["connected"] == json!(["black"]) && gone["claimable_at"].is_string(), "{gone}");
    assert_eq!(claim_in_the_end(&session, "black"), json!({ "winners": ["black"], "reason": "abandonment" }));
    assert_eq!(session.event_types(), "created move finished", "presence adds no events");
}

#[test]
fn presence_is_in_the_view_and_a_game_that_was_left_can_be_claimed() {
    let server = Server::start(&[]);
    a_player_who_left_is_seen_to_and_can_be_claimed_against(&server, &server);
}

#[test]
fn a_claim_outlasts_eviction_and_a_restart_and_lapses_when_the_player_returns() {
    let database = Database::new();
    let server = database.serve(&["--idle-secs", "0"]);
    let session = server.create(claimable());
    session.play("black", "h8").ok();
    drop(session.connect("white"));
    server.await_metric("live_sessions", 0.0);
    assert!(session.view("")["claimable_at"].is_string());
    let _white = session.connect("white");
    assert_eq!(session.view("")["claimable_at"], json!(null));
    session.play("white", "h9").ok();
    session.play("black", "h10").ok();
    drop(server);
    let server = database.serve(&[]);
    assert_eq!(claim_in_the_end(&session.on(&server), "black")["reason"], "abandonment");
}

#[test]
#[ignore = "needs PostgreSQL: run .ci/postgres"]
fn leaving_presence_and_claims_reach_across_nodes_in_postgresql() {
    let database = Instance::primary();
    let [here, there] = [(); 2].map(|()| Server::start(&["--database", &database.url()]));
    a_seat_that_is_left_is_open_again_and_its_token_void(&here, &there);
    a_player_who_left_is_seen_to_and_can_be_claimed_against(&here, &there);
    let session = here.create(claimable());
    let _white = session.on(&there).connect("white");
    session.play("black", "h8").ok();
    crate::support::postgres::query(&database.url(), "TRUNCATE nodes, presence");
    session.await_view(|view| view["connected"] == json!(["white"]));
    let unattended = there.create(clocked(json!({ "move_ms": 60_000, "first_move_ms": 1_000 }))).on(&here);
    drop(there);
    assert_eq!(claim_in_the_end(&session, "black")["reason"], "abandonment", "a dead node's sockets lapse");
    assert_eq!(unattended.await_view(|view| view["status"] == "finished")["result"]["reason"], "aborted");
}
