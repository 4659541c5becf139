//! One client never holds more than its share, whatever the order of its requests.

use serde_json::{Value, json};

use crate::support::{Database, Server, humans};

/// A share is 2, and no slow search ever ends.
const FLAGS: &[&str] =
    &["--max-searches", "16", "--max-think-ms", "600000", "--ai-workers", "2", "--trusted-proxy", "127.0.0.1"];

fn against_slow_ai(red: Value) -> Value {
    json!({ "game": "xiangqi", "seats": { "red": red, "black": { "type": "ai", "budget": { "time_ms": 600_000 } } } })
}

fn a_newcomer_plays_the_ai(server: &Server) {
    assert_eq!(server.neighbour(99).create(json!({ "game": "gomoku" })).play("black", "h8").ok()["ply"], 2);
}

#[test]
fn a_share_holds_through_late_moves_eviction_and_a_restart() {
    let (database, body) = (Database::new(), against_slow_ai(json!({ "type": "human" })));
    let flags = [FLAGS, &["--idle-secs", "0", "--max-sessions", "10"]].concat();
    let server = database.serve(&flags);
    let sessions: Vec<_> = (0..40).map(|_| server.neighbour(1).create(body.clone())).collect();
    server.await_metric("live_sessions", 0.0);
    sessions.iter().for_each(|session| _ = session.post("red", "/moves", json!({ "move": "h2e2" })).ok());
    let check = |server: &Server| {
        assert_eq!(server.metric("ai_searches"), 2.0);
        assert!(
            server.neighbour(1).post("/v1/sessions", body.clone()).refused(429, "rate_limited").contains("one client")
        );
        a_newcomer_plays_the_ai(server);
    };
    check(&server);
    drop(server);
    check(&database.serve(&flags));
    let server = database.serve(&["--max-think-ms", "5", "--max-sessions", "3"]);
    server.await_metric("ai_searches", 0.0);
    sessions.iter().for_each(|session| assert_eq!(session.on(&server).view("")["ply"], 2, "no turn is dropped"));
}

#[test]
fn games_between_ais_keep_no_person_out() {
    let server = Server::start(FLAGS);
    let body = against_slow_ai(json!({ "type": "ai", "budget": { "time_ms": 600_000 } }));
    (0..16).for_each(|number| _ = server.neighbour(number / 2).create(body.clone()));
    server.neighbour(0).post("/v1/sessions", body.clone()).refused(429, "rate_limited");
    assert!(server.neighbour(99).post("/v1/sessions", body).refused(503, "overloaded").contains("between AIs"));
    a_newcomer_plays_the_ai(&server);
    assert_eq!(server.neighbour(0).create(json!({ "game": "gomoku" })).play("black", "h8").ok()["ply"], 2);
}

#[test]
fn a_session_that_only_waits_for_a_deadline_leaves_memory_and_still_ends_on_time() {
    let database = Database::new();
    let start = |server: &Server, move_ms: u64| {
        let mut body = humans("gomoku", "black white");
        body["clock"] = json!({ "move_ms": move_ms });
        let session = server.create(body);
        session.play("black", "h8").ok();
        session
    };
    let server = database.serve(&["--max-sessions", "5"]);
    (0..8).for_each(|_| _ = start(&server, 86_400_000));
    drop(server);
    let server = database.serve(&["--max-sessions", "5", "--idle-secs", "0"]);
    let mut log = rusqlite::Connection::open(database.path()).unwrap();
    let session = start(&server, 4_000);
    server.await_metric("live_sessions", 0.0);
    let finished = |log: &mut rusqlite::Connection| {
        log.query_one("SELECT 1 FROM sessions WHERE status = 'finished'", [], |_| Ok(())).ok()
    };
    crate::support::eventually(|| finished(&mut log));
    assert_eq!(session.view("")["result"]["reason"], "timeout");
}

#[test]
fn one_client_cannot_take_all_of_a_sessions_spectators() {
    let server = Server::start(&["--rate-limit", "10000"]);
    let session = server.create(humans("gomoku", "black white"));
    let _spectators: Vec<_> = (0..125).map(|_| session.connect("")).collect();
    assert_eq!(session.try_connect("", "").err(), Some(429));
    session.connect("black");
}
