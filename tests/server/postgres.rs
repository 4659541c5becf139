//! Several nodes on one database. `.ci/postgres` starts the server that these need.

use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use serde_json::{Value, json};

use crate::races::one_join_and_one_move_win;
use crate::restarts::{assert_nothing_lost, play_until_cut_off};
use crate::support::postgres::{new_database, query, setting};
use crate::support::{Database, LAYOUT, Server, Session, eventually, humans, qiyuan, race};

struct Postgres {
    url: String,
}

fn pg_ctl(arguments: &str) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("{} {arguments}", setting("QIYUAN_TEST_PG_CTL")))
            .status()
            .unwrap()
            .success()
    );
}

impl Postgres {
    fn new() -> Self {
        Self { url: new_database() }
    }

    fn api_node_command(&self) -> Command {
        let mut command = qiyuan();
        command.args(["serve", "--database", &self.url, "--ai-workers", "0"]);
        command
    }

    /// All at once, so that they race to migrate.
    fn api_nodes<const N: usize>(&self) -> [Server; N] {
        race(N, |_| Server::spawn(&mut self.api_node_command())).try_into().ok().unwrap()
    }

    fn worker(&self) -> Server {
        Server::spawn(qiyuan().args(["worker", "--database", &self.url, "--ai-workers", "1"]))
    }

    fn await_running_jobs(&self, count: u32) {
        let sql = "SELECT count(*) FROM jobs WHERE answer IS NULL AND lease_until > now()";
        eventually(|| (query(&self.url, sql) == Some(count.to_string())).then_some(()));
    }
}

fn against_ai(time_ms: u32) -> Value {
    json!({ "game": "xiangqi", "seats": { "red": { "type": "human" }, "black": { "type": "ai", "budget": { "time_ms": time_ms } } } })
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn players_on_two_nodes_finish_every_game_while_a_third_sees_each_event_once() {
    let nodes: [Server; 3] = Postgres::new().api_nodes();
    for (game, seats) in [
        ("xiangqi", "red black"),
        ("gomoku", "black white"),
        ("connect6", "black white"),
        ("morris", "white black"),
        ("junqi", "south north"),
    ] {
        let mut body = humans(game, seats);
        if game == "junqi" {
            (body["options"], body["position"]) = (json!({ "players": 2 }), [LAYOUT; 2].join(" ").into());
        }
        let session = nodes[0].create(body);
        let mut spectator = session.on(&nodes[2]).connect("");
        let mut view = session.view("");
        while let Some(mover) = view["to_move"][0].as_str() {
            let own = session.on(&nodes[usize::from(seats.ends_with(mover))]);
            let legal = own.view(mover)["legal_moves"].as_array().unwrap().clone();
            view = own
                .play(mover, legal[view["ply"].as_u64().unwrap() as usize * 7_919 % legal.len()].as_str().unwrap())
                .ok();
        }
        assert_eq!(view["status"], "finished");
        session.events().iter().skip(1).for_each(|event| assert_eq!(spectator.next(), *event));
        session.on(&nodes[1]).delete("owner");
        assert_eq!((spectator.close_code(), session.get("", "").status), (4404, 404));
    }
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn races_across_nodes_have_one_winner() {
    let [one, other] = Postgres::new().api_nodes();
    (0..5).for_each(|_| one_join_and_one_move_win(&[&one, &other]));
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn a_node_that_dies_between_its_commit_and_its_notice_costs_nothing() {
    let database = Postgres::new();
    let (doomed, [survivor]) =
        (Server::spawn(database.api_node_command().env("QIYUAN_TEST_LOSE_NOTICES", "1")), database.api_nodes());
    let (watched, unwatched) = (doomed.create(humans("gomoku", "black white")), doomed.create(against_ai(20)));
    let mut white = watched.on(&survivor).connect("white");
    watched.play("black", "h8").ok();
    white.send(json!({ "type": "move", "move": "h9", "revision": 1 }));
    assert_eq!(white.next_of("ack")["seq"], 3, "a stale cache refuses nothing");
    watched.play("black", "h10").ok();
    unwatched.post("red", "/moves", json!({ "move": "h2e2" })).ok();
    drop(doomed);
    while white.next()["move"] != "h10" {}
    let _worker = database.worker();
    survivor.await_metric("events_total", 2.0);
    assert_eq!(
        unwatched.on(&survivor).event_types(),
        "created move move",
        "the AI's turn is taken up with nobody asking"
    );
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn a_dead_workers_search_is_taken_over_and_played_once() {
    let database = Postgres::new();
    let ([one, other], doomed) = (database.api_nodes(), database.worker());
    let session = one.create(against_ai(2_000));
    let _watcher = session.on(&other).connect("");
    session.post("red", "/moves", json!({ "move": "h2e2" })).ok();
    database.await_running_jobs(1);
    drop(doomed);
    let _worker = database.worker();
    session.await_view(|view| view["ply"] == 2);
    [&one, &other].iter().for_each(|node| node.await_metric("ai_searches", 0.0));
    assert_eq!(
        (session.event_types().as_str(), query(&database.url, "SELECT count(*) FROM jobs").unwrap().as_str()),
        ("created move move", "1")
    );
    assert_eq!(other.post("/v1/games/gomoku/analysis", json!({ "moves": "a1b1a2b2a3b3a4b4" })).ok()["best_move"], "a5");
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn an_undo_cancels_a_search_on_another_machine() {
    let database = Postgres::new();
    let ([node], worker) = (database.api_nodes(), database.worker());
    let session = node.create(against_ai(10_000));
    session.post("red", "/moves", json!({ "move": "h2e2" })).ok();
    database.await_running_jobs(1);
    session.act("red", "request_undo").ok();
    eventually(|| query(&database.url, "SELECT 1 FROM jobs").is_none().then_some(()));
    assert!(worker.terminate().0.success());
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn a_flag_falls_once_whether_many_nodes_hold_the_session_or_none() {
    let [doomed, one, other] = Postgres::new().api_nodes();
    let mut body = humans("gomoku", "black white");
    body["clock"] = json!({ "move_ms": 500 });
    let (watched, orphaned) = (doomed.create(body.clone()), doomed.create(body));
    let mut watchers = [&one, &other].map(|node| watched.on(node).connect(""));
    [&watched, &orphaned].iter().for_each(|session| _ = session.play("black", "h8").ok());
    drop(doomed);
    watchers.iter_mut().for_each(|watcher| assert_eq!(watcher.next_of("finished")["result"]["reason"], "timeout"));
    eventually(|| (one.metric("events_total") + other.metric("events_total") == 2.0).then_some(()));
    [&watched, &orphaned]
        .iter()
        .for_each(|session| assert_eq!(session.on(&one).event_types(), "created move finished"));
}

/// Plays four games through `node` until `fault` cuts them off, and then on through `other`.
fn assert_games_go_on(node: Server, other: &Server, fault: impl FnOnce(Server)) {
    let games: Vec<(Session, AtomicUsize)> =
        (0..4).map(|_| (node.create(humans("gomoku", "black white")), 0.into())).collect();
    std::thread::scope(|scope| {
        games
            .iter()
            .for_each(|(session, acknowledged)| _ = scope.spawn(|| play_until_cut_off(session, acknowledged, 200)));
        eventually(|| games.iter().all(|(_, acknowledged)| acknowledged.load(SeqCst) > 3).then_some(()));
        fault(node);
    });
    for (session, acknowledged) in &games {
        let session = session.on(other);
        session.await_view(|_| true);
        assert_nothing_lost(&session, acknowledged);
        play_until_cut_off(&session, acknowledged, 200);
        assert_eq!(session.view("")["ply"], 200);
    }
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn a_node_killed_under_load_loses_nothing() {
    let [doomed, survivor] = Postgres::new().api_nodes();
    assert_games_go_on(doomed, &survivor, drop);
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn a_crash_of_postgresql_loses_no_move_and_no_time() {
    let database = Postgres::new();
    let ([one, other], _worker) = (database.api_nodes(), database.worker());
    let mut body = humans("gomoku", "black white");
    body["clock"] = json!({ "move_ms": 4_000 });
    let (clocked, thinking) = (other.create(body), other.create(against_ai(1_000)));
    let mut watcher = clocked.connect("");
    assert_games_go_on(one, &other, |one| {
        clocked.play("black", "h8").ok();
        thinking.post("red", "/moves", json!({ "move": "h2e2" })).ok();
        pg_ctl("stop -m immediate");
        clocked.on(&one).get("", "").refused(503, "storage_unavailable");
        clocked.play("white", "h9").refused(503, "storage_unavailable");
        std::thread::sleep(Duration::from_millis(4_500));
        pg_ctl("start");
    });
    assert!(watcher.next_of("resumed")["clock"]["remaining_ms"]["white"].as_u64() > Some(0));
    watcher.next_of("finished");
    assert_eq!(clocked.event_types(), "created move resumed finished");
    thinking.await_view(|view| view["ply"] == 2);
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn a_copy_keeps_sessions_tokens_and_listings_and_can_be_repeated() {
    let (source, target) = (Database::new(), Postgres::new());
    std::fs::write(source.path(), include_bytes!("../fixtures/v1.sqlite")).unwrap();
    let server = source.serve(&[]);
    let session =
        server.create(json!({ "game": "gomoku", "seats": { "black": { "type": "human", "name": "nul \u{0} 名" } } }));
    let (view, listing) = (session.play("black", "h8").ok(), server.get("/v1/sessions").ok());
    let copy = || qiyuan().args(["copy", "--from", &source.url(), "--to", &target.url]).output().unwrap();
    assert!(!copy().status.success(), "a database in use is not copied");
    server.terminate();
    assert!(String::from_utf8_lossy(&copy().stdout).starts_with("copied 8 sessions"));
    assert!(String::from_utf8_lossy(&copy().stdout).contains("with 0 new events"));
    let node = Server::start(&["--database", &target.url]);
    assert_eq!((session.on(&node).view("black"), node.get("/v1/sessions").ok()), (view, listing));
    assert_eq!(session.on(&node).play("black", "a1").ok()["ply"], 4);
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn tls_is_used_and_verified_on_request_and_a_newer_schema_is_refused() {
    let database = Postgres::new();
    let refusal = |url: &str| String::from_utf8(qiyuan().args(["--database", url]).output().unwrap().stderr).unwrap();
    for parameters in
        ["sslmode=require".into(), format!("sslmode=verify-full&sslrootcert={}", setting("QIYUAN_TEST_POSTGRES_CA"))]
    {
        let _node = Server::start(&["--database", &format!("{}?{parameters}", database.url)]);
        let sql =
            "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'qiyuan'";
        assert_eq!(query(&database.url, sql).unwrap(), "t");
    }
    assert!(refusal(&format!("{}?sslmode=verify-full", database.url)).contains("certificate"));
    query(&database.url, "INSERT INTO qiyuan_migrations VALUES (999)");
    assert!(refusal(&database.url).contains("newer qiyuan"));
}
