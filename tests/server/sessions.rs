use serde_json::json;

use crate::support::{Server, humans, race};

#[test]
fn the_default_session_is_a_person_against_level_four() {
    let server = Server::start(&[]);
    let session = server.create(json!({ "game": " XiangQi " }));
    assert_eq!(
        session.created["seats"],
        json!({ "red": { "type": "human", "name": null }, "black": { "type": "ai", "name": null, "level": 4 } })
    );
    let view = session.play("red", "炮二平五").ok();
    assert_eq!([&view["you"], &view["moves"][0], &view["to_move"][0]], ["red", "h2e2", "red"]);
    assert_eq!([&view["revision"], &view["seq"]], [2, 3]);
    assert_eq!(session.get("", "?ply=1&notation=wxf").ok()["notated_moves"], json!(["C2=5"]));
    session.get("", "?ply=3").refused(422, "invalid_option");
}

#[test]
fn an_ai_plays_both_stones_of_a_connect6_turn_and_hides_its_seed() {
    let server = Server::start(&[]);
    let session = server.create(json!({ "game": "connect6", "seats": { "black": { "type": "human" }, "white": { "type": "ai", "level": 1, "seed": 987654321 } } }));
    assert_eq!(session.play("black", "j10").ok()["ply"], 3);
    assert_eq!(session.play("black", "a1, a2").ok()["ply"], 7);
    assert!(
        ["", "/events", "/record?format=json"]
            .iter()
            .all(|route| !session.get("black", route).text.contains("987654321"))
    );
}

#[test]
fn tokens_decide_who_may_do_what() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    session.play("", "h8").refused(401, "unauthorized");
    session.play("owner", "h8").refused(403, "forbidden");
    session.play("white", "h8").refused(409, "not_your_turn");
    session.post("black", "/analysis", json!({})).refused(403, "forbidden");
    server.send("GET", &session.path(""), &[("authorization", "Bearer wrong")], b"").refused(401, "unauthorized");
    session.delete("black").refused(403, "forbidden");
    assert_eq!(session.act("white", "resign").ok()["result"], json!({ "winners": ["black"], "reason": "resignation" }));
    session.play("black", "h8").refused(409, "game_over");
    assert_eq!(session.delete("owner").status, 204);
    session.get("", "").refused(404, "not_found");
}

#[test]
fn a_join_with_ones_own_token_can_be_repeated() {
    let server = Server::start(&[]);
    let session = server
        .create(json!({ "game": "morris", "seats": { "white": { "type": "human" }, "black": { "type": "open" } } }));
    assert_eq!([&session.created["status"], &session.created["legal_moves"]], [&json!("waiting"), &json!([])]);
    session.play("white", "a1").refused(409, "wrong_status");
    session.post("", "/join", json!({ "token": "short" })).refused(422, "invalid_option");
    let join = || session.post("", "/join", json!({ "name": "Bo", "token": "t".repeat(32) })).ok();
    let joined = join();
    assert_eq!((&joined["you"], &joined["status"], &joined), (&json!("black"), &json!("playing"), &join()));
    session.post("", "/join", json!({})).refused(409, "seat_taken");
}

#[test]
fn a_retried_move_is_played_once() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    let at_zero = |text: &str| session.post("black", "/moves", json!({ "move": text, "revision": 0 }));
    assert_eq!(at_zero("h8").ok(), at_zero("H8").ok());
    at_zero("h9").refused(409, "stale_revision");
    assert_eq!(session.event_types(), "created move");
}

#[test]
fn listings_page_through_public_sessions() {
    let server = Server::start(&[]);
    let open = |game: &str, public: bool| {
        server.create(json!({ "game": game, "public": public, "seats": { "white": { "type": "open" } } })).created["id"]
            .clone()
    };
    let ids = [open("gomoku", true), open("morris", true), open("gomoku", false), open("gomoku", true)];
    let first = server.get("/v1/sessions?game=gomoku&status=waiting&limit=1&cursor=").ok();
    let second =
        server.get(&format!("/v1/sessions?game=gomoku&limit=1&cursor={}", first["next_cursor"].as_str().unwrap())).ok();
    assert_eq!(
        [&first["sessions"][0]["id"], &second["sessions"][0]["id"], &second["next_cursor"]],
        [&ids[3], &ids[0], &json!(null)]
    );
}

#[test]
fn a_long_poll_waits_for_the_next_event() {
    let server = Server::start(&[]);
    let session = server.create(humans("gomoku", "black white"));
    assert_eq!(session.get("", "/events?after=1&wait_ms=30").ok(), json!({ "events": [] }));
    let replies = race(2, |runner| {
        if runner == 0 {
            return session.get("", "/events?after=1&wait_ms=60000").ok();
        }
        std::thread::sleep(std::time::Duration::from_millis(100));
        session.play("black", "h8").ok()
    });
    assert_eq!(replies[0]["events"][0]["board"], json!({ "h8": { "seat": "black", "piece": "stone" } }));
}

#[test]
fn names_lose_what_would_reorder_the_text_round_them() {
    let server = Server::start(&[]);
    let seats =
        json!({ "red": { "type": "human", "name": "\u{feff}A\u{202e}nn\u{2067}" }, "black": { "type": "open" } });
    let session = server.create(json!({ "game": "xiangqi", "seats": seats, "public": true }));
    let view = session.post("", "/join", json!({ "name": "\u{202d}נועה 👩\u{200d}🔬" })).ok();
    let listed = server.get("/v1/sessions").ok()["sessions"][0].clone();
    let read_back =
        server.send("POST", "/v1/games/xiangqi/records", &[], session.get("", "/record").text.as_bytes()).ok();
    for (seat, tag, name) in [("red", "Red", "Ann"), ("black", "Black", "נועה 👩\u{200d}🔬")] {
        let shown =
            [&view["seats"][seat]["name"], &listed["seats"][seat]["name"], &read_back["records"][0]["tags"][tag]];
        assert_eq!(shown, [name; 3]);
    }
}
