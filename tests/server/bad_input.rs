use serde_json::json;

use crate::support::{LAYOUT, Server};

#[test]
fn a_bad_creation_names_its_cause_and_creates_nothing() {
    let server = Server::start(&[]);
    let seat = |fields| json!({ "game": "gomoku", "seats": { "white": fields } });
    for (body, status, code, cause) in [
        (json!({}), 400, "invalid_request", "game"),
        (json!([]), 400, "invalid_request", "object"),
        (json!({ "game": "gomoku", "pubilc": true }), 400, "invalid_request", "pubilc"),
        (json!({ "game": "gomoku", "moves": 5 }), 400, "invalid_request", "moves"),
        (seat(json!({ "type": "ai", "budget": { "time": 5 } })), 400, "invalid_request", "seats.white.budget"),
        (seat(json!({ "type": "human", "level": 3 })), 400, "invalid_request", "level"),
        (seat(json!({ "type": "ai", "level": -1 })), 422, "invalid_option", "level"),
        (seat(json!({ "type": "human", "name": "x".repeat(65) })), 422, "invalid_option", "64"),
        (json!({ "game": "chess" }), 422, "invalid_option", "chess"),
        (json!({ "game": "gomoku", "variant": "pente" }), 422, "invalid_option", "pente"),
        (json!({ "game": "gomoku", "options": { "size": 21 } }), 422, "invalid_option", "size"),
        (json!({ "game": "gomoku", "variant": "renju", "options": { "size": 19 } }), 422, "invalid_option", "renju"),
        (json!({ "game": "gomoku", "seats": { "red": { "type": "human" } } }), 422, "invalid_option", "red"),
        (json!({ "game": "gomoku", "clock": { "byoyomi_ms": 1, "move_ms": 1 } }), 422, "invalid_option", "clock"),
        (json!({ "game": "gomoku", "moves": "h8 ".repeat(5_001) }), 422, "invalid_option", "5000"),
        (json!({ "game": "gomoku", "moves": ["h8", "h8"] }), 422, "illegal_move", "move 2"),
        (json!({ "game": "gomoku", "moves": ["天元"] }), 422, "unreadable_move", "天元"),
        (json!({ "game": "xiangqi", "position": "9/9" }), 422, "invalid_position", "10 ranks"),
        (
            json!({ "game": "junqi", "position": ([LAYOUT; 4].join(" ")), "seats": { "east": { "type": "open" } } }),
            422,
            "invalid_option",
            "open",
        ),
    ] {
        let detail = server.post("/v1/sessions", body).refused(status, code);
        assert!(detail.contains(cause), "{detail}");
    }
    assert_eq!(server.metric("sessions_created_total"), 0.0);
}

#[test]
fn every_layer_answers_in_the_same_form() {
    let server = Server::start(&[]);
    let session = server.create(json!({ "game": "gomoku" }));
    ["/nowhere", "/v1/games/chess", "/v1/sessions/not-an-id", "/v1/sessions/%ff", "/web/none.js"]
        .into_iter()
        .for_each(|path| _ = server.get(path).refused(404, "not_found"));
    server.send("PUT", "/v1/games", &[], b"").refused(405, "method_not_allowed");
    server.send("POST", "/v1/sessions", &[], b"{\"game\":").refused(400, "invalid_request");
    server.send("POST", "/v1/sessions", &[], b"{\"game\":\"\xff\"}").refused(400, "invalid_request");
    assert!(server.get("/v1/sessions?limit=many").refused(400, "invalid_request").contains("limit"));
    assert!(session.get("", "/events?afer=1").refused(400, "invalid_request").contains("afer"));
    session.get("", "/ws").refused(400, "invalid_request");
    session.get("", "/record?format=pgn").refused(422, "invalid_option");
    session.play("black", "").refused(422, "unreadable_move");
}

#[test]
fn json_is_read_whatever_its_content_type_with_or_without_a_bom() {
    let server = Server::start(&[]);
    let body = "\u{feff}{\"game\": \"gomoku\", \"variant\": null, \"options\": {\"size\": null}, \"seats\": null}\r\n";
    assert_eq!(
        server.send("POST", "/v1/sessions", &[("content-type", "text/plain")], body.as_bytes()).ok()["options"]["size"],
        15
    );
}
