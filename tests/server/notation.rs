use serde_json::{Value, json};

use crate::support::{Server, humans};

#[test]
fn replies_events_and_sockets_write_moves_in_the_notation_asked_for() {
    let server = Server::start(&[]);
    let session = server.create(humans("xiangqi", "red black"));
    let (mut chinese, mut plain) = (session.try_connect("", "notation=chinese").unwrap(), session.connect(""));
    assert_eq!(chinese.next()["session"]["notated_moves"], json!([]));

    let view = session.post("red", "/moves?notation=chinese", json!({ "move": "h2e2" })).ok();
    assert_eq!([&view["moves"], &view["notated_moves"]], [&json!(["h2e2"]), &json!(["炮二平五"])]);
    assert_eq!(session.play("black", "h9g7").ok().get("notated_moves"), None);
    let view = session.post("red", "/actions?notation=WXF", json!({ "type": "offer_draw" })).ok();
    assert_eq!(view["notated_moves"], json!(["C2=5", "H8+7"]));

    let written = |event: &Value| format!("{} {}", event["move"], event["notated_move"]).replace('"', "");
    assert_eq!([chinese.next(), chinese.next()].each_ref().map(written), ["h2e2 炮二平五", "h9g7 马8进7"]);
    assert_eq!(written(&plain.next()), "h2e2 null");
    chinese.send(json!({ "type": "sync" }));
    assert_eq!(chinese.next_of("state")["session"]["notated_moves"], json!(["炮二平五", "马8进7"]));
    assert_eq!(written(&session.try_connect("", "after=2&notation=wxf").unwrap().next()), "h9g7 H8+7");
    let events = session.get("", "/events?notation=chinese").ok()["events"].take();
    assert_eq!((&events[0]["notated_moves"], written(&events[2])), (&json!([]), "h9g7 马8进7".into()));
}

#[test]
fn a_long_game_is_notated_whole_from_its_creation_on() {
    let server = Server::start(&[]);
    let moves = format!("{} h2h9", "h0g2 h9g7 g2h0 g7h9 ".repeat(60));
    let seats = json!({ "red": { "type": "open" }, "black": { "type": "human" } });
    let body = json!({ "game": "xiangqi", "moves": moves, "seats": seats });
    let check = |view: &Value| assert_eq!(view["notated_moves"][240], "炮二进七");
    check(&server.post("/v1/sessions?notation=chinese", body.clone()).ok());
    let session = server.create(body);
    check(&session.post("", "/join?notation=chinese", json!({})).ok());
    check(&session.post("black", "/moves?notation=chinese", json!({ "move": "i9h9" })).ok());
    let mut socket = session.try_connect("", "notation=chinese").unwrap();
    socket.send(json!({ "type": "sync" }));
    [socket.next(), socket.next()].iter().for_each(|state| check(&state["session"]));
}

#[test]
fn analyses_and_hints_notate_every_line() {
    let server = Server::start(&[]);
    let question = json!({ "ai": { "budget": { "depth": 3 } }, "candidates": 3 });
    let session = server.create(json!({ "game": "xiangqi" }));
    for analysis in [
        server.post("/v1/games/xiangqi/analysis?notation=chinese", question.clone()).ok(),
        session.post("red", "/analysis?notation=chinese", question).ok(),
    ] {
        for line in analysis["candidates"].as_array().unwrap().iter().chain([&analysis]) {
            let state = server.post("/v1/games/xiangqi/position?notation=chinese", json!({ "moves": line["pv"] })).ok();
            assert_eq!(line["notated_pv"], state["notated_moves"]);
            assert_eq!(line.get("notated_move").or(line.get("notated_best_move")), line["notated_pv"].get(0));
        }
    }
}

#[test]
fn a_notation_that_the_game_lacks_is_refused_before_anything_changes() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    session.post("black", "/moves?notation=chinese", json!({ "move": "h8" })).refused(422, "invalid_option");
    session.post("black", "/moves?notation=morse", json!({ "move": "h8" })).refused(422, "invalid_option");
    assert_eq!(session.view("")["ply"], 0);
    assert_eq!(session.try_connect("", "notation=wxf").err(), Some(422));
    server.post("/v1/sessions?notation=wxf", json!({ "game": "gomoku" })).refused(422, "invalid_option");
    assert_eq!(server.metric("sessions_created_total"), 1.0);
    server.post("/v1/games/gomoku/analysis?notation=wxf", json!({})).refused(422, "invalid_option");
    assert!(
        server.post("/v1/games/gomoku/analysis?depth=3", json!({})).refused(400, "invalid_request").contains("depth")
    );
    session.post("black", "/analysis?depth=3", json!({})).refused(400, "invalid_request");
}
