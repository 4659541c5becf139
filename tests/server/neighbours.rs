//! Work in proportion. `qiyuan bench neighbours` has the timings; these hold what is bounded and what is refused.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Database, Server, eventually, humans};

/// 4,998 moves, which end in two captures so that the game goes on.
fn long_game() -> Value {
    let mut body = humans("xiangqi", "red black");
    body["moves"] = ("h0g2 h9g7 g2h0 g7h9 ".repeat(1_249) + "h2h9 i9h9").into();
    body
}

#[test]
fn a_long_log_of_undos_loads_and_is_told_the_same_from_anywhere() {
    let database = Database::new();
    let server = database.serve(&[]);
    let session = server.create(long_game());
    let mut heard = session.connect("");
    let mut told = Vec::new();
    for _ in 0..100 {
        session.play("red", "b0c2").ok();
        session.act("red", "request_undo").ok();
        session.act("black", "accept_undo").ok();
        told.extend([(); 3].map(|()| heard.next()));
    }
    let before = session.get("", "?notation=chinese&ply=4000").ok();
    drop(server);
    let server = database.serve(&[]);
    let session = session.on(&server);
    assert_eq!(session.get("", "?notation=chinese&ply=4000").ok(), before);
    for after in [1, 127, 129, 130, 290, 300] {
        assert_eq!(session.get("", &format!("/events?after={after}")).ok()["events"], json!(told[after - 1..]));
    }
    let at_first = |text: &str| session.post("red", "/moves", json!({ "move": text, "revision": 0 }));
    assert_eq!(at_first("马八进七").ok()["seq"], 301);
    at_first("a0a1").refused(409, "stale_revision");
}

#[test]
fn uploads_under_way_are_bounded_and_a_small_file_never_waits_for_them() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1"]);
    let (path, large) = ("/v1/games/xiangqi/records", "1. h2e2 *\n".repeat(10_000));
    let begin = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "POST {path} HTTP/1.1\r\nhost: x\r\nexpect: 100-continue\r\ncontent-length: 4194304\r\n\r\n")
            .unwrap();
        stream.peek(&mut [0]).unwrap();
        stream
    };
    let stalled: Vec<_> = (0..4).map(begin).collect();
    assert!(server.send("POST", path, &[], large.as_bytes()).refused(429, "rate_limited").contains("16777216 bytes"));
    server.send("POST", path, &[], b"1. h2e2").ok();
    server.neighbour(1).send("POST", path, &[], large.as_bytes()).ok();
    drop(stalled);
    eventually(|| (server.send("POST", path, &[], large.as_bytes()).status == 200).then_some(()));
}

#[test]
fn padding_is_neither_stored_nor_shown_and_a_huge_move_is_refused() {
    let server = Server::start(&[]);
    let padded = |text: &str| format!("{text}{}", " ".repeat(100_000));
    let ai = json!({ "type": "ai", "algorithm": "mcts", "params": { "selection": padded("UCB1"), "rollout": padded("greedy") } });
    let session = server.create(json!({ "game": "gomoku", "seats": { "black": { "type": "human" }, "white": ai } }));
    assert_eq!(session.created["seats"]["white"]["params"], json!({ "selection": "ucb1", "rollout": "greedy" }));
    assert!(session.play("black", &"h8".repeat(100_000)).refused(422, "unreadable_move").contains("1024"));
    session.post("black", "/moves", json!({ "move": padded("h8") })).ok();
}

#[test]
fn a_client_keeps_only_so_many_long_setups_in_memory() {
    let server = Server::start(&[]);
    let sockets: Vec<_> = (0..34).map(|_| server.create(long_game()).try_connect("", "")).collect();
    assert_eq!(sockets.iter().position(|socket| matches!(socket, Err(429))), Some(33));
    server.create(humans("xiangqi", "red black")).connect("red");
}

#[cfg(target_os = "linux")]
#[test]
fn the_benchmark_plays_on_beside_a_neighbour_whose_requests_are_legal() {
    let flags =
        ["--only", "long_positions", "--games", "1", "--connections", "2", "--folder", env!("CARGO_TARGET_TMPDIR")];
    let output = crate::support::qiyuan().args(["bench", "neighbours"]).args(flags).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let answers = report["beside"]["long_positions"]["answers"].as_object().unwrap();
    assert!(answers.keys().all(|status| ["200", "hung_up"].contains(&status.as_str())), "{report}");
    assert!(report["worst_p99_ms"].as_f64() > Some(0.0) && report["peak_rss_mb"].as_u64() > Some(0));
}
