//! What an app can say about a session.

use serde_json::json;

use super::World;
use crate::support::humans;

on_every_store!(a_reissued_token_replaces_the_lost_one);

fn a_reissued_token_replaces_the_lost_one(world: World) {
    let mut session = world.app().create(json!({ "game": "gomoku", "seats": { "black": { "type": "human" } } }));
    let mut socket = session.on(&world.stranger()).connect("black");
    let reissue = |seat: &str| world.app().post(&session.path("/tokens"), json!({ "seat": seat }));
    assert_eq!(reissue("white").verdict(), "409 nobody_seated");
    let token = reissue("Black").ok()["token"].take();
    assert_eq!((socket.close_code(), session.play("black", "h8").status), (4403, 401));
    session.created["tokens"]["black"] = token;
    assert_eq!(session.play("black", "h8").ok()["ply"], 2);
}

#[test]
fn metadata_and_house_rules_hold_in_a_rematch() {
    let (world, mut body) = (World::in_memory(), humans("xiangqi", "red black"));
    let metadata = json!({ "table": 7, "note": "让子" });
    (body["metadata"], body["allow"], body["swap_sides"]) =
        (metadata.clone(), json!({ "undo": false, "draw": false }), false.into());
    let mut session = world.app().create(body.clone());
    for _ in 0..2 {
        let view = session.play("red", "h2e2").ok();
        assert_eq!(
            (&view["metadata"], &view["allow"]),
            (&metadata, &json!({ "undo": false, "draw": false, "rematch": true }))
        );
        assert_eq!(
            ["request_undo", "offer_draw"].map(|offer| session.act("red", offer).verdict()),
            ["403 offer_not_allowed"; 2]
        );
        session.act("red", "resign").ok();
        session.act("red", "rematch").ok();
        session.created["id"] = session.act("black", "rematch").ok()["next_session"].take();
    }
    body["allow"] = json!({ "rematch": false });
    let session = world.app().create(body.clone());
    session.act("red", "resign").ok();
    assert_eq!(session.act("red", "rematch").verdict(), "403 offer_not_allowed");
    body["metadata"] = json!({ "long": "x".repeat(4096) });
    assert_eq!(world.app().post("/v1/sessions", body).verdict(), "422 metadata_too_large");
}

#[test]
fn only_an_apps_server_seats_others_and_only_its_own_players() {
    let world = World::in_memory();
    let (ann, bo) = (world.player("Ann"), world.player("Bo"));
    let seating = |black: &str, white: &str| {
        let seat = |id: &str| json!({ "type": "human", "player": id });
        json!({ "game": "gomoku", "seats": { "black": seat(black), "white": seat(white) } })
    };
    for (caller, body, verdict) in [
        (world.app(), seating(&ann.id, &bo.id), "201"),
        (world.app(), seating(&ann.id, &ann.id), "422 player_seated_twice"),
        ((*ann).clone(), seating(&ann.id, &bo.id), "403 scope_needed"),
        (world.stranger(), seating(&ann.id, &bo.id), "401 api_key_needed"),
        (world.keyed("rival"), seating(&ann.id, &bo.id), "404 no_such_player"),
    ] {
        assert_eq!(caller.post("/v1/sessions", body).verdict(), verdict);
    }
    let join = ann.create(json!({ "game": "gomoku", "seats": { "white": { "type": "open" } } })).path("/join");
    assert_eq!(ann.post(&join, json!({ "player": bo.id })).verdict(), "403 scope_needed");
    assert_eq!(world.app().post(&join, json!({ "player": bo.id })).ok()["seats"]["white"]["name"], "Bo");
}
