//! A real primary and its replica, and nodes that must find their way between them. Run by `.ci/postgres`.

use serde_json::{Value, json};

use crate::support::postgres::Instance;
use crate::support::relay::Relay;
use crate::support::{Server, Session, eventually, humans, qiyuan};

fn url(ports: &[u16], parameters: &str) -> String {
    let hosts = itertools::join(ports.iter().map(|port| format!("127.0.0.1:{port}")), ",");
    format!("postgres://postgres@{hosts}/postgres?{parameters}")
}

fn node(ports: &[u16], parameters: &str) -> Server {
    Server::start(&["--database", &url(ports, parameters), "--ai-workers", "0"])
}

fn play(session: &Session, moves: &str) {
    for text in moves.split_whitespace() {
        let view = session.await_view(|_| true);
        let (mover, body) =
            (view["to_move"][0].as_str().unwrap(), json!({ "move": text, "revision": view["revision"] }));
        eventually(|| Some(session.post(mover, "/moves", body.clone())).filter(|reply| reply.status != 503)).ok();
    }
}

fn moves(view: &Value) -> String {
    itertools::join(view["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()), " ")
}

fn await_ready(node: &Server) {
    eventually(|| (node.get("/readyz").status == 200).then_some(()));
}

/// Makes all that follows on `primary` commits that `replica` will lack.
fn cut_off(replica: &Instance, primary: &Instance) {
    replica.await_replay_of(primary);
    replica.control("stop");
}

fn promote(replica: &Instance, primary: &Instance) {
    primary.control("stop -m immediate");
    replica.control("start");
    replica.control("promote");
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn a_promotion_that_loses_commits_takes_every_node_back_to_the_stored_game() {
    let primary = Instance::primary();
    let replica = primary.replica();
    let relay = Relay::to(replica.port);
    let old = node(&[primary.port, relay.port], "connect_timeout=3");
    // What each log grows back to while the old node cannot look: nothing, less, as much, and more.
    let games = ["", "a1", "a1 b2", "a1 b2 c3"].map(|regrown| (old.create(humans("gomoku", "black white")), regrown));
    let watched = old.create(humans("gomoku", "black white"));
    let table =
        old.create(json!({ "game": "gomoku", "seats": { "black": { "type": "human" }, "white": { "type": "open" } } }));
    cut_off(&replica, &primary);

    games.iter().map(|(session, _)| session).chain([&watched]).for_each(|session| play(session, "h8 i9"));
    let (unborn, mut guest) = (old.create(humans("gomoku", "black white")), table.clone());
    guest.created["tokens"]["white"] = table.post("", "/join", json!({})).ok()["token"].clone();
    let [mut watcher, mut unseated, mut orphan] =
        [watched.connect("black"), guest.connect("white"), unborn.connect("")];
    relay.set_silent(true);
    promote(&replica, &primary);
    let new = node(&[replica.port], "");
    games.iter().for_each(|(session, regrown)| play(&session.on(&new), regrown));
    play(&watched.on(&new), "a1 b2");
    table.on(&new).post("", "/join", json!({})).ok();
    relay.set_silent(false);

    assert_eq!(moves(&watcher.next_of("state")["session"]), "a1 b2", "a socket is put right with nobody asking");
    assert_eq!([unseated.close_code(), orphan.close_code()], [1013, 4404]);
    guest.get("white", "").refused(401, "unauthorized");
    await_ready(&old);
    games[2].0.play("black", "a1").refused(422, "illegal_move");
    for (session, regrown) in &games {
        assert_eq!(moves(&session.view("")), *regrown);
        play(session, "h8");
        assert_eq!(moves(&session.on(&new).view("")), format!("{regrown} h8").trim());
    }
    play(&watched.on(&new), "h8");
    assert_eq!(watcher.next_of("move")["ply"], 3);
    assert_eq!(old.metric("rewritten_logs_total"), 6.0);
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn after_a_promotion_the_ai_answers_the_stored_game_and_clocks_lose_nothing() {
    let primary = Instance::primary();
    let replica = primary.replica();
    let (relay, ports) = (Relay::to(replica.port), [primary.port, replica.port]);
    let (old, other) = (node(&[primary.port, relay.port], "connect_timeout=3"), node(&ports, ""));
    let seats = json!({ "black": { "type": "human" }, "white": { "type": "ai", "budget": { "nodes": 2000 } } });
    let thinking =
        old.create(json!({ "game": "gomoku", "seats": seats, "moves": "a1 h8 a2 j9 a3 l3 o1 c12 o2 e14 o3 h2" }));
    let mut body = humans("gomoku", "black white");
    body["clock"] = json!({ "initial_ms": 600_000 });
    let clocked = other.create(body);
    play(&clocked, "h8");
    cut_off(&replica, &primary);

    play(&thinking, "a4");
    relay.set_silent(true);
    std::thread::sleep(std::time::Duration::from_millis(3_500));
    promote(&replica, &primary);
    play(&thinking.on(&other), "o4");
    relay.set_silent(false);
    let _worker = Server::spawn(qiyuan().args(["worker", "--database", &url(&ports, ""), "--ai-workers", "1"]));
    assert!(moves(&thinking.await_view(|view| view["ply"] == 14)).ends_with("o4 o5"), "it blocks the four that exists");
    let resumed = eventually(|| clocked.events().into_iter().find(|event| event["type"] == "resumed"));
    assert!(resumed["down_ms"].as_u64() >= Some(3_500), "{resumed}");
}

fn set_read_only(instance: &Instance, value: &str) {
    instance.query(&format!("ALTER SYSTEM SET default_transaction_read_only = {value}"));
    instance.control("reload");
    eventually(|| instance.query("SHOW transaction_read_only").filter(|shown| shown == value));
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn a_read_only_spell_allows_reading_and_ends_by_itself() {
    let primary = Instance::primary();
    let node = node(&[primary.port], "");
    let session = node.create(humans("gomoku", "black white"));
    // Set this way, it lasts for as long as any connection that was made under it.
    primary.query("ALTER DATABASE postgres SET default_transaction_read_only = on");
    primary
        .query("SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE application_name = 'qiyuan'");
    eventually(|| (node.get("/readyz").status == 503).then_some(()));
    session.await_view(|view| view["ply"] == 0);
    session.play("black", "h8").refused(503, "storage_unavailable");
    primary.query("BEGIN READ WRITE; ALTER DATABASE postgres RESET default_transaction_read_only; COMMIT");
    await_ready(&node);
    play(&session, "h8 i9");
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn nodes_leave_a_host_that_turns_read_only_and_do_not_drift_back() {
    let first = Instance::primary();
    let second = first.replica();
    let nodes = ["target_session_attrs=read-write", "target_session_attrs=primary", ""]
        .map(|parameters| node(&[second.port, first.port], parameters));
    let sessions = nodes.each_ref().map(|node| node.create(humans("gomoku", "black white")));
    set_read_only(&first, "on");
    second.await_replay_of(&first);
    second.control("promote");
    sessions.iter().for_each(|session| play(session, "h8"));
    let nodes_on = |instance: &Instance| instance.query("SELECT 1 FROM pg_stat_activity WHERE query = 'LISTEN qiyuan'");
    eventually(|| (nodes_on(&first).is_none() && nodes_on(&second).is_some()).then_some(()));

    set_read_only(&first, "off");
    second
        .query("SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE application_name = 'qiyuan'");
    sessions.iter().for_each(|session| play(session, "i9"));
    assert_eq!(second.query("SELECT count(*) FROM events").unwrap(), "9");
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn a_host_that_drops_packets_is_passed_over_at_start_and_left_during_play() {
    let first = Instance::primary();
    let (second, relay) = (first.replica(), Relay::to(first.port));
    let ports = [relay.port, second.port];
    let running = node(&ports, "connect_timeout=3");
    let session = running.create(humans("gomoku", "black white"));
    // Fills the pool, so that finding out one connection at a time would take over a minute.
    crate::support::race(32, |_| running.create(humans("gomoku", "black white")));
    play(&session, "h8");
    second.await_replay_of(&first);
    relay.set_silent(true);
    second.control("promote");
    let started = node(&ports, "connect_timeout=3");
    play(&session.on(&started), "i9");
    play(&session, "j10");

    relay.set_silent(false);
    second.control("stop");
    running.post("/v1/sessions", humans("gomoku", "black white")).refused(503, "storage_unavailable");
    second.control("start");
    play(&session, "k11");
    assert_eq!(moves(&session.view("")), "h8 i9 j10 k11");
    assert_eq!(first.query("SELECT count(*) FROM sessions").unwrap(), "33", "the old primary gets nothing more");
}
