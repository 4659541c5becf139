use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use serde_json::{Value, json};

use crate::support::{Database, Session, humans, qiyuan, stripes};

#[test]
fn an_ai_that_was_thinking_replies_after_a_restart_unprompted() {
    let database = Database::new();
    let server = database.serve(&["--ai-workers", "0"]);
    let session = server.create(json!({ "game": "morris", "seats": { "white": { "type": "human" }, "black": { "type": "ai", "budget": { "time_ms": 5000 } } } }));
    session.post("white", "/moves", json!({ "move": "d2" })).ok();
    drop(server);
    let server = database.serve(&["--max-think-ms", "50"]);
    server.await_metric("events_total", 1.0);
    assert_eq!(session.on(&server).view("white")["to_move"], json!(["white"]));
}

/// Plays scripted moves from ply `acknowledged` until the server is gone or the script ends.
pub fn play_until_cut_off(session: &Session, acknowledged: &AtomicUsize, last: usize) {
    for ply in acknowledged.load(SeqCst)..last {
        match session.try_send(
            ["black", "white"][ply % 2],
            "POST",
            "/moves",
            json!({ "move": stripes(ply), "revision": ply }),
        ) {
            Ok(reply) if reply.status == 200 => acknowledged.store(ply + 1, SeqCst),
            Ok(reply) => return drop(reply.refused(503, "storage_unavailable")),
            Err(_) => return,
        }
    }
}

/// Every acknowledged move is there, none twice, and at most one more.
pub fn assert_nothing_lost(session: &Session, acknowledged: &AtomicUsize) {
    let moves: Vec<_> =
        session.events().into_iter().filter_map(|event| event["move"].as_str().map(String::from)).collect();
    assert!((0..=1).contains(&(moves.len() - acknowledged.load(SeqCst))));
    assert_eq!(moves, (0..moves.len()).map(stripes).collect::<Vec<_>>());
}

#[test]
fn twenty_kills_under_load_lose_nothing() {
    let database = Database::new();
    let mut body = humans("gomoku", "black white");
    body["clock"] = json!({ "initial_ms": 3_600_000 });
    let ai = json!({ "type": "ai", "level": 2 });
    let (mut games, mut ai_games) = (Vec::<(Session, AtomicUsize)>::new(), Vec::new());
    for round in 0..20u64 {
        let server = database.serve(&[]);
        games.iter().for_each(|(session, acknowledged)| assert_nothing_lost(&session.on(&server), acknowledged));
        games.retain(|(_, acknowledged)| acknowledged.load(SeqCst) < 200);
        games.resize_with(4, || (server.create(body.clone()), 0.into()));
        ai_games.push(server.create(json!({ "game": "morris", "seats": { "white": ai, "black": ai } })));
        std::thread::scope(|scope| {
            for (session, acknowledged) in &games {
                let session = session.on(&server);
                scope.spawn(move || play_until_cut_off(&session, acknowledged, 200));
            }
            std::thread::sleep(std::time::Duration::from_micros(5_000 + round * 7_919 % 60_000));
            drop(server);
        });
    }
    let server = database.serve(&[]);
    for (session, acknowledged) in games.iter().filter(|(_, acknowledged)| acknowledged.load(SeqCst) > 0) {
        assert_nothing_lost(&session.on(&server), acknowledged);
        assert!(session.on(&server).event_types().ends_with("resumed"));
    }
    ai_games.iter().for_each(|session| _ = session.on(&server).await_view(|view| view["status"] == "finished"));
}

#[test]
fn the_soak_command_kills_as_often_as_it_is_told() {
    let output =
        qiyuan().args(["bench", "soak", "--kills", "5", "--folder", env!("CARGO_TARGET_TMPDIR")]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["kills"] == 5 && report["sessions"].as_u64() >= Some(16), "{report}");
}

/// Each fixture was written by the release that it is named for. Never regenerate one.
#[test]
fn databases_of_earlier_releases_open_whole() {
    const FIXTURES: &[(&[u8], &str)] =
        &[(include_bytes!("../fixtures/v1.sqlite"), include_str!("../fixtures/v1.json"))];
    for (file, expected) in FIXTURES {
        let database = Database::new();
        std::fs::write(database.path(), file).unwrap();
        let server = database.serve(&["--abandon-secs", "4000000000"]);
        for stored in serde_json::from_str::<Vec<Value>>(expected).unwrap() {
            let session = Session { client: server.clone(), created: stored["created"].clone() };
            let view = session.view(stored["view"]["you"].as_str().unwrap());
            stored["view"]
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(field, value)| assert_eq!(view[field], *value, "{field}"));
            assert_eq!(session.event_types(), stored["events"]);
        }
        assert_eq!(server.get("/v1/sessions").ok()["sessions"].as_array().unwrap().len(), 7);
    }
}
