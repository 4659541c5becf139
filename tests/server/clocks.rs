use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Database, Server, Session, eventually, humans};

const STALL: Duration = Duration::from_secs(6);

#[test]
fn a_flag_falls_with_nobody_asking() {
    let server = Server::start(&[]);
    let mut body = humans("gomoku", "black white");
    body["clock"] = json!({ "move_ms": 150 });
    let session = server.create(body);
    assert_eq!(session.play("black", "h8").ok()["clock"]["running"], json!(["white"]));
    server.await_metric("events_total", 3.0);
    assert_eq!(session.view("")["result"], json!({ "winners": ["black"], "reason": "timeout" }));
}

#[test]
fn ais_never_lose_on_time_in_a_queue() {
    let server = Server::start(&["--ai-workers", "1"]);
    let ai = json!({ "type": "ai", "level": 8 });
    let body = json!({ "game": "gomoku", "options": { "size": 7 }, "seats": { "black": ai, "white": ai }, "clock": { "initial_ms": 200 } });
    for session in [(); 8].map(|()| server.create(body.clone())) {
        assert_ne!(session.await_view(|view| view["status"] == "finished")["result"]["reason"], "timeout");
    }
}

#[test]
fn time_while_the_server_was_down_is_charged_to_nobody() {
    let (database, mut body) = (Database::new(), humans("gomoku", "black white"));
    body["clock"] = json!({ "initial_ms": 2_500 });
    let server = database.serve(&[]);
    let session = server.create(body);
    session.play("black", "h8").ok();
    drop(server);
    std::thread::sleep(Duration::from_millis(3_000));
    let server = database.serve(&[]);
    let session = session.on(&server);
    let resumed = &session.events()[2];
    assert!(
        resumed["down_ms"].as_u64() >= Some(3_000) && resumed["clock"]["remaining_ms"]["white"].as_u64() > Some(0),
        "{resumed}"
    );
    assert_eq!(session.await_view(|view| view["status"] == "finished")["result"]["reason"], "timeout");
}

/// `stall` holds the server up for longer than white has left.
fn a_stall_is_given_back(flags: &[&str], stall: impl FnOnce(&Database, &Server, &Session)) {
    let (database, mut body) = (Database::new(), humans("gomoku", "black white"));
    body["clock"] = json!({ "initial_ms": 5_000 });
    let server = database.serve(flags);
    let [asked, left_alone] = [(); 2].map(|()| server.create(body.clone()));
    [&asked, &left_alone].iter().for_each(|session| _ = session.play("black", "h8").ok());
    stall(&database, &server, &asked);
    asked.play("white", "h9").ok();
    for session in [asked, left_alone] {
        let given_back = || session.events().iter().filter_map(|event| event["down_ms"].as_u64()).sum::<u64>();
        eventually(|| (given_back() >= STALL.as_millis() as u64 - 1_000).then_some(()));
    }
}

#[cfg(unix)]
#[test]
fn a_frozen_server_is_an_outage_even_for_sessions_out_of_memory() {
    use rustix::process::{Signal, kill_process};
    a_stall_is_given_back(&["--idle-secs", "0"], |_, server, _| {
        server.await_metric("live_sessions", 0.0);
        kill_process(server.pid(), Signal::STOP).unwrap();
        std::thread::sleep(STALL);
        kill_process(server.pid(), Signal::CONT).unwrap();
    });
}

#[test]
fn a_locked_database_is_an_outage_from_the_last_write() {
    a_stall_is_given_back(&[], |database, _, session| {
        let (intruder, locked) = (rusqlite::Connection::open(database.path()).unwrap(), Instant::now());
        intruder.execute_batch("BEGIN IMMEDIATE").unwrap();
        while locked.elapsed() < STALL {
            session.play("white", "h9").refused(503, "storage_unavailable");
        }
    });
}
