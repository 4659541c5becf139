use serde_json::{Value, json};

use crate::support::{Server, humans};

#[test]
fn a_client_that_knows_no_rules_plays_every_opening_against_the_ai() {
    let server = Server::start(&[]);
    let option = server.get("/v1/games/gomoku").ok()["options"][1].take();
    for (choice, seat) in itertools::iproduct!(&option["choice_details"].as_array().unwrap()[1..], ["black", "white"]) {
        assert!(choice["names"]["zh"].is_string());
        let other = if seat == "black" { "white" } else { "black" };
        let session = server.create(json!({
            "game": "gomoku", "variant": choice["variants"][0], "options": { "opening": choice["value"] },
            "seats": { seat: { "type": "human" }, other: { "type": "ai", "level": 3 } }
        }));
        loop {
            let view =
                crate::support::eventually(|| Some(session.view(seat)).filter(|it| it["to_move"][0] == it["you"]));
            assert_eq!(view["seats"][view["you"].as_str().unwrap()]["type"], "human");
            if view["details"]["opening"].is_null() {
                break;
            }
            session.play(seat, view["legal_moves"].as_array().unwrap().last().unwrap().as_str().unwrap()).ok();
            assert_eq!(session.get("", "/board.png").status, 200);
        }
        assert_eq!([session.get("", "/game.gif").status, session.get("", "/record").status], [200; 2]);
    }
}

#[test]
fn whoever_gives_a_handicap_gives_it_again_and_is_not_rated() {
    let server = Server::start(&[]);
    let mut body = json!({ "game": "xiangqi", "options": { "handicap": "two_horses" } });
    let session = server.create(body.clone());
    session.act("red", "resign").ok();
    let next = session.act("red", "rematch").ok()["next_session"].take();
    let rematch = server.get(&format!("/v1/sessions/{}", next.as_str().unwrap())).ok();
    assert_eq!(
        json!([rematch["seats"]["red"]["type"], rematch["position"]]),
        json!(["human", session.created["position"]])
    );
    body["rated"] = true.into();
    assert_eq!(server.post("/v1/sessions", body).verdict(), "422 rated_with_setup");
}

#[test]
fn each_seat_may_have_a_clock_of_its_own_kind() {
    let server = Server::start(&[]);
    let create = |clock: Value| {
        let mut body = humans("xiangqi", "red black");
        body["clock"] = clock;
        server.post("/v1/sessions", body)
    };
    let (two_limits, byoyomi) =
        (json!({ "initial_ms": 600_000, "move_ms": 60_000 }), json!({ "byoyomi_ms": 30_000, "periods": 3 }));
    let clock = create(json!({ "seats": { "red": two_limits, "Black": byoyomi } })).ok()["clock"].take();
    assert_eq!(json!([clock["move_ms"], clock["seats"]["black"]["periods"]]), json!([60_000, 3]));
    assert_eq!(
        json!([clock["remaining_ms"], clock["periods_left"]]),
        json!([{ "red": 600_000, "black": 30_000 }, { "black": 2 }])
    );
    for (clock, verdict) in [
        (json!({ "seats": { "red": byoyomi } }), "422 bad_clock"),
        (json!({ "move_ms": 1, "seats": { "white": byoyomi } }), "422 unknown_name"),
        (json!({ "move_ms": 1, "seats": { "red": byoyomi, "RED": byoyomi } }), "422 seat_given_twice"),
        (json!({ "initial_ms": 1, "periods": 3 }), "422 bad_clock"),
        (json!({ "byoyomi_ms": 1, "increment_ms": 1 }), "422 bad_clock"),
        (json!({ "byoyomi_ms": 1, "periods": 101 }), "422 out_of_range"),
        (json!({ "initial_ms": 0 }), "422 out_of_range"),
    ] {
        assert_eq!(create(clock.clone()).verdict(), verdict, "{clock}");
    }
}
