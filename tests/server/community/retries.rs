//! `Idempotency-Key`.

use serde_json::json;

use super::World;
use crate::support::receiver::Receiver;
use crate::support::{Server, race};

on_every_store!(each_create_happens_once_however_often_it_is_sent; a_repeat_after_a_crash_gets_the_same_tokens);

fn each_create_happens_once_however_often_it_is_sent(world: World) {
    let ([ann, bo], receiver) = (["Ann", "Bo"].map(|name| world.player(name)), Receiver::taking_all());
    let table = world
        .app()
        .create(json!({ "game": "gomoku", "seats": { "black": { "type": "human" }, "white": { "type": "open" } } }));
    let before = world.feed().len();
    for (caller, path, body) in [
        (&*ann, "/v1/sessions", json!({ "game": "gomoku" })),
        (&world.app(), "/v1/players", json!({ "name": "Cy" })),
        (&ann, "/v1/seeks", json!({ "game": "gomoku" })),
        (&ann, "/v1/challenges", json!({ "game": "gomoku", "to": bo.id })),
        (&world.app(), "/v1/webhooks", json!({ "url": receiver.url })),
        (&bo, &table.path("/join"), json!({})),
        (&world.app(), &table.path("/tokens"), json!({ "seat": "black" })),
    ] {
        let callers = [(); 2].map(|()| caller.at(&world.stranger()).with("idempotency-key", path));
        let replies = race(4, |number| callers[number % 2].post(path, body.clone()).ok());
        assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:?}");
        let other = callers[0].send("POST", path, &[], format!("{body} ").as_bytes());
        assert_eq!(other.verdict(), "422 idempotency_key_reused");
    }
    assert_eq!(
        (world.feed().len() - before, world.app().get("/v1/webhooks").ok()["webhooks"].as_array().unwrap().len()),
        (6, 1)
    );

    let keyed = ann.with("idempotency-key", "corrected");
    assert_eq!(keyed.post("/v1/challenges", json!({ "game": "gomoku", "to": ann.id })).status, 422);
    assert_eq!(keyed.post("/v1/challenges", json!({ "game": "gomoku", "to": bo.id })).status, 201);
}

fn a_repeat_after_a_crash_gets_the_same_tokens(mut world: World) {
    let create = |world: &World| world.app().with("idempotency-key", "k").create(json!({ "game": "gomoku" })).created;
    let first = create(&world);
    world.restart();
    assert_eq!(create(&world), first);
}

#[test]
fn a_key_is_its_callers_own() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1", "--app-key", "shop:players:door"]);
    for caller in [server.clone(), server.with("x-api-key", "door")] {
        let guest = |number| {
            caller.neighbour(number).with("idempotency-key", "1").post("/v1/players", json!({ "name": "Ann" })).ok()
        };
        assert_eq!(guest(1), guest(1));
        assert_ne!(guest(1)["token"], guest(2)["token"]);
    }
    assert_eq!(
        server.with("idempotency-key", &"k".repeat(256)).post("/v1/players", json!({})).verdict(),
        "400 bad_idempotency_key"
    );
}
