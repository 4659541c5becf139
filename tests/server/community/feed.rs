use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use itertools::Itertools;
use serde_json::{Value, json};

use super::World;
use super::world::column;
use crate::support::receiver::Receiver;
use crate::support::{Session, eventually, humans, race, stripes};

on_every_store!(
    a_reader_that_keeps_up_with_many_games_misses_nothing,
    webhooks_are_signed_retried_and_in_order;
    a_cursor_from_before_the_oldest_event_is_refused,
    deliveries_outlive_a_crash,
    private_addresses_are_refused_at_registration_and_at_delivery
);

fn events_of(feed: &[Value], session: &Session) -> Vec<Value> {
    let own = feed.iter().filter(|event| event["data"]["session"] == session.created["id"]);
    own.map(|event| event["data"]["event"].clone()).collect()
}

fn play(session: &Session, plies: usize) {
    (0..plies).for_each(|ply| _ = session.play(["black", "white"][ply % 2], &stripes(ply)).ok());
}

fn a_reader_that_keeps_up_with_many_games_misses_nothing(world: World) {
    world.keyed("rival").create(humans("gomoku", "black white"));
    world.stranger().create(humans("gomoku", "black white"));
    let sessions = [(); 6].map(|()| world.app().create(humans("gomoku", "black white")));
    let readers = [world.app(), world.app()];
    let follow = || {
        let (mut feed, mut cursor) = (Vec::new(), String::new());
        while feed.len() < 6 * 21 {
            let page = readers[feed.len() % 2].get(&format!("/v1/events?after={cursor}&limit=7&wait_ms=50000")).ok();
            feed.extend(page["events"].as_array().unwrap().clone());
            cursor = page["next_cursor"].as_str().unwrap().into();
        }
        feed
    };
    let feed = race(7, |number| sessions.get(number).map_or_else(follow, |session| (play(session, 20), Vec::new()).1))
        .concat();
    sessions.iter().for_each(|session| assert_eq!(events_of(&feed, session), session.events()));
    assert_eq!(feed, world.feed());

    assert_eq!(sessions[0].delete("owner").status, 204);
    let after = world.feed();
    assert_eq!((after.len(), &after[6 * 21]["type"]), (6 * 21 + 1, &json!("session.deleted")));
    assert!(events_of(&after, &sessions[0]).iter().all(Value::is_null), "its entries stay, without its log");
    for cursor in ["999999", "-1", "x"] {
        assert_eq!(world.app().get(&format!("/v1/events?after={cursor}")).verdict(), "400 unknown_cursor");
    }
}

fn a_cursor_from_before_the_oldest_event_is_refused(world: World) {
    ["Ann", "Bo", "Cy"].iter().for_each(|name| _ = world.player(name));
    assert_eq!(column(&json!(world.feed()), "id"), "1 2 3");
    world.execute("DELETE FROM feed WHERE number < 3; INSERT INTO cursors VALUES ('pruned shop', 2)");
    let read = |after: &str| world.app().get(&format!("/v1/events?after={after}"));
    assert_eq!(read("1").verdict(), "410 cursor_expired");
    assert_eq!(["", "2"].map(|after| column(&read(after).ok()["events"], "id")), ["3"; 2]);
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn an_entry_that_commits_late_is_not_skipped_in_postgresql() {
    let world = World::on_postgres();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let (late, connection) = runtime.block_on(tokio_postgres::connect(&world.url, tokio_postgres::NoTls)).unwrap();
    runtime.spawn(connection);
    let ann = world.player("Ann");
    let copy = "BEGIN; INSERT INTO feed (app, at, kind, subject, is_rated, body)
                SELECT app, at, kind, subject, is_rated, body FROM feed";
    runtime.block_on(late.batch_execute(copy)).unwrap();
    world.player("Bo");
    let cursor = world.app().get("/v1/events").ok()["next_cursor"].take();
    runtime.block_on(late.batch_execute("COMMIT")).unwrap();
    let page = world.app().get(&format!("/v1/events?after={}", cursor.as_str().unwrap())).ok();
    assert_eq!((&cursor, &page["events"][0]["data"]["player"]), (&json!("2"), &json!(ann.id)));
}

fn webhooks_are_signed_retried_and_in_order(world: World) {
    let refusals = AtomicUsize::new(0);
    let fickle = Receiver::start(move |event| {
        let refuses = event["data"]["seq"] == 2 && refusals.fetch_add(1, SeqCst) == 0;
        if refuses { "500 Oops" } else { "200 OK" }.into()
    });
    let (choosy, elsewhere, gone) =
        (Receiver::taking_all(), Receiver::taking_all(), Receiver::start(|_| "410 Gone".into()));
    let target = elsewhere.url.clone();
    let moved = Receiver::start(move |_| format!("307 Moved\r\nlocation: {target}"));
    let gate = Arc::new(Mutex::new(()));
    let (closed, held) = (gate.lock().unwrap(), Arc::clone(&gate));
    let stalled = Receiver::start(move |_| held.lock().map(|_| "200 OK".into()).unwrap_or_default());
    let add = |body: Value| world.app().post("/v1/webhooks", body).ok();
    let secret = add(json!({ "url": fickle.url }))["secret"].take();
    add(json!({ "url": choosy.url, "types": ["session.finished", "player"] }));
    [&gone, &moved, &stalled].iter().for_each(|receiver| _ = add(json!({ "url": receiver.url })));
    world.keyed("rival").post("/v1/webhooks", json!({ "url": elsewhere.url })).ok();

    world.player("Ann");
    let mut body = humans("gomoku", "black white");
    body["metadata"] = json!({ "order": 7 });
    let session = world.app().create(body);
    play(&session, 4);
    session.act("black", "resign").ok();
    let taken = eventually(|| Some(fickle.taken()).filter(|taken| taken.len() == 7));
    assert_eq!(events_of(&taken, &session), session.events());
    assert!(taken.iter().all(|event| world.feed().contains(event)));
    assert_eq!(taken.last().unwrap()["data"]["metadata"], json!({ "order": 7 }));
    let key = BASE64_STANDARD.decode(secret.as_str().unwrap().strip_prefix("whsec_").unwrap()).unwrap();
    for post in fickle.posts() {
        let signed = format!("{}.{}.{}", post.headers["webhook-id"], post.headers["webhook-timestamp"], post.body);
        let tag = Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap().chain_update(signed).finalize().into_bytes();
        assert_eq!(post.headers["webhook-signature"], format!("v1,{}", BASE64_STANDARD.encode(tag)));
    }
    assert_eq!(fickle.posts().iter().map(|post| &post.headers["webhook-id"]).duplicates().count(), 1);
    let chosen = eventually(|| Some(choosy.taken()).filter(|taken| taken.len() == 2));
    assert_eq!(column(&json!(chosen), "type").split(' ').sorted().join(" "), "player.created session.finished");
    let listed = eventually(|| {
        Some(world.app().get("/v1/webhooks").ok()["webhooks"].take())
            .filter(|all| all[3]["last_error"].is_string() && all[2]["disabled"] == true)
    });
    assert_eq!((&listed[3]["last_error"], listed[0].get("secret")), (&json!("the receiver answered 307"), None));
    assert!(elsewhere.posts().is_empty() && stalled.posts().is_empty());
    drop(closed);
    eventually(|| (stalled.taken().len() == 7).then_some(()));
}

fn deliveries_outlive_a_crash(mut world: World) {
    let is_up = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_up);
    let receiver = Receiver::start(move |_| if flag.load(SeqCst) { "200 OK" } else { "503 Down" }.into());
    world.app().post("/v1/webhooks", json!({ "url": receiver.url })).ok();
    let session = world.app().create(humans("gomoku", "black white"));
    play(&session, 3);
    eventually(|| world.app().get("/v1/webhooks").ok()["webhooks"][0]["last_error"].as_str().map(drop));
    world.restart();
    is_up.store(true, SeqCst);
    let taken = eventually(|| Some(receiver.taken()).filter(|taken| taken.len() == 4));
    assert_eq!(events_of(&taken, &session), session.on(&world.stranger()).events());
}

fn private_addresses_are_refused_at_registration_and_at_delivery(mut world: World) {
    let receiver = Receiver::taking_all();
    let id = world.app().post("/v1/webhooks", json!({ "url": receiver.url })).ok()["id"].take();
    world.restart_with(&[], |_| {});
    for host in ["127.0.0.1", "[::ffff:127.0.0.1]"] {
        let url = receiver.url.replace("127.0.0.1", host);
        assert_eq!(world.app().post("/v1/webhooks", json!({ "url": url })).verdict(), "422 private_address");
    }
    let unknown = json!({ "url": receiver.url, "types": ["session.ended"] });
    assert_eq!(world.app().post("/v1/webhooks", unknown).verdict(), "422 unknown_event_type");
    world.player("Ann");
    let error =
        eventually(|| world.app().get("/v1/webhooks").ok()["webhooks"][0]["last_error"].as_str().map(String::from));
    assert!(error.contains("private address") && receiver.posts().is_empty(), "{error}");
    assert_eq!(world.app().delete(&format!("/v1/webhooks/{}", id.as_str().unwrap())).status, 204);
    assert_eq!(world.app().get("/v1/webhooks").ok()["webhooks"], json!([]));
}
