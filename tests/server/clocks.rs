use serde_json::json;

use crate::support::{Database, Server, humans};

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
    std::thread::sleep(std::time::Duration::from_millis(3_000));
    let server = database.serve(&[]);
    let session = session.on(&server);
    let resumed = &session.events()[2];
    assert!(
        resumed["down_ms"].as_u64() >= Some(3_000) && resumed["clock"]["remaining_ms"]["white"].as_u64() > Some(0),
        "{resumed}"
    );
    assert_eq!(session.await_view(|view| view["status"] == "finished")["result"]["reason"], "timeout");
}
