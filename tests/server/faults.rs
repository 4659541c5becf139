use serde_json::json;

use crate::support::{Database, Server, eventually, humans, qiyuan};

/// The one line that a server prints when it cannot start.
fn refusal(flags: &[&str]) -> String {
    let output = qiyuan().args(flags).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty() && message.lines().count() == 1, "{message}");
    message
}

#[test]
fn a_server_that_cannot_start_says_why_in_one_line() {
    let database = Database::new();
    let server = database.serve(&[]);
    assert!(refusal(&["--listen", &server.address]).contains("cannot listen"));
    assert!(refusal(&["--database", &database.url()]).contains("another qiyuan server"));
    assert!(refusal(&["--database", &format!("{}-none/x.db", database.url())]).contains("cannot open the database"));
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    for (is_ours, sql, why) in
        [(true, "PRAGMA user_version = 999", "newer qiyuan"), (false, "CREATE TABLE theirs (x)", "another program")]
    {
        let database = Database::new();
        is_ours.then(|| database.serve(&[]).terminate());
        rusqlite::Connection::open(database.path()).unwrap().execute_batch(sql).unwrap();
        let before = std::fs::read(database.path()).unwrap();
        assert!(refusal(&["--database", &database.url()]).contains(why));
        assert!(std::fs::read(database.path()).unwrap() == before);
    }
}

/// `break_store` returns what mends it.
fn survives_an_outage<Mend: FnOnce()>(break_store: impl FnOnce(&Database, &Server) -> Mend) {
    let (database, mut body) = (Database::new(), humans("gomoku", "black white"));
    body["clock"] = json!({ "initial_ms": 600_000 });
    let server = database.serve(&[]);
    let session = server.create(body);
    session.play("black", "h8").ok();
    let (mut watcher, before) = (session.connect("black"), session.view("black"));
    let mend = break_store(&database, &server);
    let reply = || session.post("white", "/moves", json!({ "move": "h9", "revision": 1 }));
    reply().refused(503, "storage_unavailable");
    server.post("/v1/sessions", json!({ "game": "gomoku" })).refused(503, "storage_unavailable");
    server.get("/readyz").refused(503, "storage_unavailable");
    assert_eq!(session.view("black"), before, "memory never runs ahead of the store");
    mend();
    assert_eq!(watcher.next()["type"], "resumed", "the clock gets the outage back with nobody asking");
    eventually(|| (server.get("/readyz").status == 200).then_some(()));
    assert_eq!([&reply().ok()["ply"], &watcher.next_of("move")["ply"]], [2, 2]);
}

#[test]
fn a_locked_database_is_unavailable_until_it_is_unlocked() {
    survives_an_outage(|database, _| {
        let intruder = rusqlite::Connection::open(database.path()).unwrap();
        intruder.execute_batch("BEGIN IMMEDIATE").unwrap();
        move || drop(intruder)
    });
}

/// A limit on file size fails writes as a full disk does, and needs no privilege.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_unavailable_until_there_is_room() {
    use rustix::process::{Resource, Rlimit, prlimit};
    survives_an_outage(|_, server| {
        let pid = Some(server.pid());
        let limit = move |current| _ = prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
        limit(Some(1));
        move || limit(None)
    });
}

#[cfg(unix)]
#[test]
fn sigterm_ends_searches_closes_sockets_and_keeps_the_turn() {
    let database = Database::new();
    let server = database.serve(&["--max-think-ms", "600000"]);
    let session = server.create(json!({ "game": "xiangqi", "seats": { "red": { "type": "human" }, "black": { "type": "ai", "budget": { "time_ms": 600_000 } } } }));
    let mut socket = session.connect("red");
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| session.play("red", "h2e2").ok());
        socket.next_of("move");
        let closing = scope.spawn(|| socket.close_code());
        assert!(server.terminate().0.success());
        assert_eq!((closing.join().unwrap(), &waiting.join().unwrap()["ply"]), (1001, &json!(1)));
    });
    assert!(!database.path().with_extension("db-wal").exists(), "the log is folded into the file");
    let server = database.serve(&["--max-think-ms", "20"]);
    session.on(&server).await_view(|view| view["ply"] == 2);
}

#[cfg(unix)]
#[test]
fn a_database_that_never_answers_stops_neither_a_timeout_nor_a_signal() {
    use rustix::process::{Pid, Signal, kill_process};
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = |seconds: u32| format!("postgres://u@{}/db?connect_timeout={seconds}", silent.local_addr().unwrap());
    for (command, signal) in [("serve", Signal::TERM), ("worker", Signal::INT)] {
        let mut child = qiyuan().args([command, "--database", &url(600)]).spawn().unwrap();
        let _connection = silent.accept().unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(eventually(|| child.try_wait().unwrap()).success());
    }
    for command in ["serve", "worker"] {
        assert!(refusal(&[command, "--database", &url(1)]).contains("did not answer within 1s"));
    }
}

#[cfg(unix)]
#[test]
fn a_backup_that_fails_leaves_nothing_behind() {
    let (database, copy) = (Database::new(), Database::new());
    let server = database.serve(&[]);
    let session = server.create(humans("gomoku", "black white"));
    let back_up = |blocks: &str| {
        let script = format!(r#"ulimit -f {blocks} && exec "$0" backup --database "$1" "$2""#);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).arg(qiyuan().get_program()).arg(database.url()).arg(copy.path()).output().unwrap()
    };
    assert!(String::from_utf8_lossy(&back_up("8").stderr).contains("cannot write"));
    assert_eq!(copy.path().parent().unwrap().read_dir().unwrap().count(), 0);
    assert!(back_up("unlimited").status.success());
    assert_eq!(session.on(&copy.serve(&[])).view(""), session.view(""));
}

/// Only debug builds can be told to panic.
#[cfg(debug_assertions)]
#[test]
fn a_panic_in_a_search_costs_that_job_and_the_game_still_gets_a_move() {
    let server = Server::spawn(qiyuan().env("QIYUAN_TEST_PANIC_IN_SEARCH", "1"));
    server.post("/v1/games/gomoku/analysis", json!({})).refused(500, "internal");
    assert_eq!(server.create(json!({ "game": "connect6" })).play("black", "j10").ok()["ply"], 3);
    assert_eq!(server.metric("ai_failed_searches_total"), 2.0);
}
