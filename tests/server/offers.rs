use serde_json::json;

use crate::support::{Database, Server, Session, eventually, humans};

#[test]
fn an_undo_cancels_the_search_and_exactly_one_reply_follows() {
    let server = Server::start(&[]);
    let session = server.create(json!({ "game": "xiangqi", "seats": { "red": { "type": "human" }, "black": { "type": "ai", "budget": { "time_ms": 1500 } } } }));
    session.post("red", "/moves", json!({ "move": "h2e2" })).ok();
    assert_eq!(session.act("red", "request_undo").ok()["moves"], json!([]));
    let view = session.play("red", "a0a1").ok();
    server.await_metric("ai_searches", 0.0);
    assert_eq!((session.view("red"), &view["moves"][0]), (view.clone(), &json!("a0a1")));
    assert!(session.event_types().ends_with("undo move move"));
}

#[test]
fn an_ai_judges_a_draw_by_its_score() {
    let server = Server::start(&[]);
    let offer = |position: &str| {
        server.create(json!({ "game": "xiangqi", "position": position })).act("red", "offer_draw").ok()
    };
    let (when_behind, when_ahead) = (offer("3k5/9/9/9/9/9/9/9/R8/4K4 w"), offer("3k5/r8/9/9/9/9/9/9/9/4K4 w"));
    assert_eq!(when_behind["result"], json!({ "winners": [], "reason": "agreement" }));
    assert_eq!([&when_ahead["status"], &when_ahead["offers"]], [&json!("playing"), &json!([])]);
}

#[test]
fn people_answer_offers_themselves() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    session.play("black", "h8").ok();
    for (who, action) in [
        ("black", "request_undo"),
        ("white", "decline_undo"),
        ("black", "offer_draw"),
        ("white", "decline_draw"),
        ("black", "request_undo"),
        ("white", "accept_undo"),
    ] {
        session.act(who, action).ok();
    }
    assert_eq!(session.event_types(), "created move offer declined offer declined offer undo");
}

#[test]
fn a_rematch_turns_the_seats_round_and_keeps_the_tokens() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    session.act("red", "rematch").refused(409, "wrong_status");
    session.act("red", "resign").ok();
    assert_eq!(session.act("red", "rematch").ok()["next_session"], json!(null));
    let mut next: Session = session.clone();
    next.created["id"] = session.act("black", "rematch").ok()["next_session"].clone();
    assert_eq!(session.act("red", "rematch").ok()["next_session"], next.created["id"]);
    assert_eq!([&next.view("red")["you"], &next.play("black", "h2e2").ok()["you"]], ["black", "red"]);
    assert_eq!(next.delete("owner").status, 204);
}

#[test]
fn a_junqi_rematch_has_fresh_layouts() {
    let server = Server::start(&[]);
    let mut session = server.create(json!({ "game": "junqi", "options": { "players": 2 } }));
    session.act("south", "setup").ok();
    session.act("south", "resign").ok();
    session.created["id"] = session.act("south", "rematch").ok()["next_session"].clone();
    let view = session.view("south");
    assert_eq!([&view["you"], &view["status"], &view["layouts_due"][0]], ["north", "setup", "north"]);
}

#[test]
fn seq_tells_a_new_offer_from_a_retry() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    let mut seq = session.play("black", "h8").ok()["seq"].as_u64().unwrap();
    let act = |who: &str, action: &str, seq: Option<u64>| {
        session.post(who, "/actions", json!({ "type": action, "revision": 1, "seq": seq })).ok()["seq"]
            .as_u64()
            .unwrap()
    };
    for (offer, decline) in [("offer_draw", "decline_draw"), ("request_undo", "decline_undo")].repeat(2) {
        assert_eq!([act("black", offer, Some(seq)), act("white", decline, Some(seq + 1))], [seq + 1, seq + 2]);
        let retries = [act("black", offer, Some(seq)), act("white", decline, Some(seq + 1)), act("black", offer, None)];
        seq += 2;
        assert_eq!(retries, [seq; 3]);
    }
}

#[test]
fn a_rematch_can_be_declined_and_offered_again() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    let act = |who: &str, action: &str| session.post(who, "/actions", json!({ "type": action }));
    act("black", "resign").ok();
    assert_eq!(act("white", "decline_rematch").status, 409);
    act("black", "rematch").ok();
    let declined = act("white", "decline_rematch").ok();
    assert_eq!((&declined["offers"], &declined["next_session"]), (&json!([]), &json!(null)));
    act("white", "rematch").ok();
    assert!(act("black", "rematch").ok()["next_session"].is_string());
}

#[test]
fn an_ai_whose_move_or_answer_the_store_refuses_is_asked_again() {
    let database = Database::new();
    let server = database.serve(&[]);
    let log = rusqlite::Connection::open(database.path()).unwrap();
    for (route, body) in [("/moves", json!({ "move": "h8" })), ("/actions", json!({ "type": "offer_draw" }))] {
        let (session, failures) = (server.create(json!({ "game": "gomoku" })), server.metric("failed_commits_total"));
        log.execute_batch(
            "CREATE TRIGGER no BEFORE INSERT ON events WHEN new.seq = 3 BEGIN SELECT RAISE(ABORT, 'no'); END",
        )
        .unwrap();
        session.post("black", route, body).ok();
        eventually(|| (server.metric("failed_commits_total") > failures).then_some(()));
        log.execute_batch("DROP TRIGGER no").unwrap();
        session.await_view(|view| view["seq"] == 3);
    }
}
