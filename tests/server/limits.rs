use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::{Database, Server, eventually, humans};

#[test]
fn oversized_bodies_and_frames_are_refused_by_their_limit() {
    let server = Server::start(&[]);
    assert!(
        server
            .post("/v1/sessions", json!({ "game": "x".repeat(300_000) }))
            .refused(413, "too_large")
            .contains("262144")
    );
    let tree = json!({ "options": { "size": vec![json!({}); 1_000] } });
    assert!(server.post("/v1/games/gomoku/position", tree).refused(413, "too_large").contains("1000 objects"));
    server.send("POST", "/v1/games/gomoku/records", &[], &vec![b' '; 5 << 20]).refused(413, "too_large");
    assert!(
        server.get(&format!("/v1/games/gomoku?{}", "a=1&".repeat(65))).refused(400, "invalid_request").contains("64")
    );
    let mut socket = server.create(json!({ "game": "gomoku" })).connect("black");
    socket.send("x".repeat(17_000));
    assert_eq!(socket.close_code(), 1009);
}

#[test]
fn the_rate_limit_is_for_each_client_and_covers_socket_commands() {
    let server = Server::start(&["--rate-limit", "3", "--trusted-proxy", "127.0.0.1"]);
    let mut socket = server.create(json!({ "game": "gomoku" })).connect("black");
    let from = |client: &str| server.send("GET", "/v1/sessions", &[("x-forwarded-for", client)], b"");
    (0..200).map(|_| from("192.0.2.1")).find(|reply| reply.status != 200).unwrap().refused(429, "rate_limited");
    from("192.0.2.2").ok();
    (0..50).for_each(|_| socket.send(json!({ "type": "ping" })));
    assert_eq!(socket.next_of("error")["code"], "rate_limited");
    server.get("/healthz").ok();
}

#[test]
fn a_slow_request_is_cut_off() {
    let server = Server::start(&["--request-timeout-ms", "200"]);
    let answer = |start: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(&server.address).unwrap(), String::new());
        stream.write_all(start.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).map(|_| answer).unwrap()
    };
    assert!(!answer("GET /healthz HTTP/1.1\r\nhost:").contains("200 OK"));
    assert!(answer("POST /v1/sessions HTTP/1.1\r\nhost: x\r\ncontent-length: 99\r\n\r\n{").contains("request_timeout"));
}

#[test]
fn sockets_and_live_sessions_are_capped() {
    let server = Server::start(&["--max-sockets", "34", "--max-sessions", "1"]);
    let session = server.create(humans("gomoku", "black white"));
    let mut sockets: Vec<_> = (0..32).map(|_| session.connect("black")).collect();
    assert_eq!(session.try_connect("black", "").err(), Some(503));
    sockets.extend([session.connect("white"), session.connect("")]);
    assert_eq!(session.try_connect("", "").err(), Some(503));
    assert!(
        server.post("/v1/sessions", json!({ "game": "gomoku" })).refused(503, "overloaded").contains("live sessions")
    );
    session.play("black", "h8").ok();
    drop(sockets);
    server.await_metric("sockets", 0.0);
    server.await_metric("live_sessions", 0.0);
    server.create(json!({ "game": "gomoku" }));
}

#[test]
fn overload_refuses_new_searches_but_never_a_running_games_turn() {
    let server = Server::start(&[
        "--ai-workers",
        "1",
        "--max-searches",
        "2",
        "--max-think-ms",
        "600000",
        "--trusted-proxy",
        "127.0.0.1",
    ]);
    let session = server.create(json!({ "game": "gomoku" }));
    let body = json!({ "ai": { "budget": { "time_ms": 600_000 } } }).to_string();
    let hog = |client: &str, expected: f64| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "POST /v1/games/xiangqi/analysis HTTP/1.1\r\nhost: x\r\nx-forwarded-for: {client}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
        server.await_metric("ai_searches", expected);
        stream
    };
    let ask = |client: &str| server.send("POST", "/v1/games/xiangqi/analysis", &[("x-forwarded-for", client)], b"{}");
    let first = hog("192.0.2.1", 1.0);
    assert!(ask("192.0.2.1").refused(429, "rate_limited").contains("one client"));
    let second = hog("192.0.2.2", 2.0);
    ask("192.0.2.3").refused(503, "overloaded");
    assert_eq!(session.play("black", "h8").ok()["ply"], 2);
    drop((first, second));
    server.await_metric("ai_searches", 0.0);
    assert_eq!(server.metric("ai_queue_depth"), 0.0);
}

#[test]
fn a_socket_that_stops_reading_is_dropped_and_can_resume() {
    let server = Server::start(&[]);
    let mut body = humans("connect6", "black white");
    body["seats"]["black"]["name"] = "名".repeat(64).into();
    let session = server.create(body);
    let [mut stalled, mut black, mut white] = ["", "black", "white"].map(|who| session.connect(who));
    // States are large, so asking for them fills the connection's buffers soonest. The server then stops reading, which
    // the padding soon makes plain.
    stalled.0.get_ref().set_write_timeout(Some(std::time::Duration::from_secs(2))).unwrap();
    let sync = format!(r#"{{"type": "sync"}}{}"#, " ".repeat(1_000));
    assert!((0..200_000).any(|_| stalled.0.send(sync.as_str().into()).is_err()), "the server never stalled");
    for _ in 0..400 {
        for (socket, action) in [(&mut black, "offer_draw"), (&mut white, "decline_draw")] {
            socket.send(json!({ "type": action }));
            socket.next_of("ack");
        }
    }
    let mut last = 1;
    let code =
        std::iter::repeat_with(|| stalled.try_next().map(|message| last = message["seq"].as_u64().unwrap_or(last)))
            .find_map(Result::err);
    assert!(code == Some(1013) && last < 801, "closed with {code:?} after event {last}");
    let mut resumed = session.try_connect("", &format!("after={last}")).unwrap();
    (last + 1..=801).for_each(|seq| assert_eq!(resumed.next()["seq"], seq));
}

#[test]
fn idle_sessions_leave_memory_and_load_again() {
    let database = Database::new();
    let server = database.serve(&["--idle-secs", "0"]);
    let session = server.create(humans("gomoku", "black white"));
    let before = session.play("black", "h8").ok();
    server.await_metric("live_sessions", 0.0);
    assert_eq!(session.view("black"), before);
}

#[test]
fn abandoned_sessions_expire_and_finished_ones_only_on_request() {
    let database = Database::new();
    let server = database.serve(&["--abandon-secs", "2"]);
    let finished = server.create(json!({ "game": "gomoku", "moves": "a1b1a2b2a3b3a4b4a5" }));
    let abandoned = server.create(humans("gomoku", "black white"));
    assert_eq!(abandoned.connect("black").close_code(), 4404);
    finished.view("");
    drop(server);
    let server = database.serve(&["--retention-secs", "1"]);
    eventually(|| (finished.on(&server).get("", "").status == 404).then_some(()));
}
