//! Databases that are damaged, or have filled their disk.

use serde_json::json;

use crate::support::postgres::Instance;
use crate::support::{Database, Server, Session, humans, qiyuan, stripes};

fn public_game(server: &Server, plies: usize) -> Session {
    let mut body = humans("gomoku", "black white");
    (body["public"], body["clock"]) = (true.into(), json!({ "initial_ms": 3_600_000 }));
    let session = server.create(body);
    (0..plies).for_each(|ply| _ = session.play(["black", "white"][ply % 2], &stripes(ply)).ok());
    session
}

fn id(session: &Session) -> &str {
    session.created["id"].as_str().unwrap()
}

/// Whether the command succeeded, and all that it printed.
fn run(arguments: &[&str]) -> (bool, String) {
    let output = qiyuan().args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// `execute` runs SQL behind the server's back.
fn damaged_rows_cost_only_their_own_sessions(url: &str, execute: impl Fn(&str)) {
    let server = Server::start(&["--database", url]);
    let sessions = [(); 6].map(|()| public_game(&server, 2));
    assert_eq!(run(&["check", "--database", url]), (true, "no damage in 6 sessions\n".into()));
    drop(server);
    let key = if url.starts_with("sqlite") { "number" } else { "id" };
    let event = |number: u8| format!("seq = 2 AND session = (SELECT {key} FROM sessions WHERE number = {number})");
    execute(&format!("UPDATE events SET body = '{{' WHERE {}", event(1)));
    execute(&format!("DELETE FROM events WHERE {}", event(2)));
    execute(&format!("UPDATE events SET body = replace(body, '\"a1\"', '\"zz\"') WHERE {}", event(3)));
    execute("UPDATE sessions SET summary = 'x' WHERE number = 5");

    let server = Server::start(&["--database", url]);
    sessions[..3].iter().for_each(|session| _ = session.on(&server).get("", "").refused(500, "internal"));
    sessions[3..].iter().for_each(|session| _ = session.on(&server).play("black", "h8").ok());
    let page = server.get("/v1/sessions?limit=2").ok();
    assert_eq!([&page["sessions"][0]["id"], &page["sessions"][1]["id"]], [id(&sessions[5]), id(&sessions[3])]);
    assert!(page["next_cursor"].is_string() && server.metric("damaged_reads_total") >= 4.0);
    let (is_sound, report) = run(&["check", "--database", url]);
    assert_eq!(sessions.each_ref().map(|session| report.contains(id(session))), [true, true, true, false, true, false]);
    assert!(!is_sound && server.terminate().1.contains(&format!("the summary of {}", id(&sessions[4]))));

    let saved = Database::new();
    let (is_whole, report) = run(&["copy", "--from", url, "--to", &saved.url()]);
    assert!(!is_whole && report.contains("3 damaged sessions were left out"), "{report}");
    assert_eq!(saved.serve(&[]).get("/v1/sessions").ok()["sessions"].as_array().unwrap().len(), 3);
}

#[test]
fn damaged_rows_in_sqlite_are_reported_and_cost_only_their_own_sessions() {
    let database = Database::new();
    damaged_rows_cost_only_their_own_sessions(&database.url(), |sql| {
        rusqlite::Connection::open(database.path()).unwrap().execute_batch(sql).unwrap();
    });
}

#[test]
#[ignore = "needs QIYUAN_TEST_PG_SHELL"]
fn damaged_rows_in_postgresql_are_reported_and_cost_only_their_own_sessions() {
    let instance = Instance::primary();
    damaged_rows_cost_only_their_own_sessions(&instance.url(), |sql| _ = instance.query(sql));
}

#[test]
fn an_overwritten_page_is_reported_and_costs_only_the_sessions_on_it() {
    let original = Database::new();
    let server = original.serve(&[]);
    let sessions = [(); 40].map(|()| public_game(&server, 4));
    drop(server);
    let connection = rusqlite::Connection::open(original.path()).unwrap();
    connection.pragma_update(None, "wal_checkpoint", "TRUNCATE").unwrap();
    for table in ["events", "sessions"] {
        let sql = "SELECT pgoffset, pgsize FROM dbstat WHERE name = ?1 AND pagetype = 'leaf' LIMIT 1 OFFSET 1";
        let (start, size): (u32, u32) = connection.query_one(sql, [table], |row| row.try_into()).unwrap();
        let (database, mut bytes) = (Database::new(), std::fs::read(original.path()).unwrap());
        bytes[start as usize..][..size as usize].fill(0xa5);
        std::fs::write(database.path(), bytes).unwrap();

        let server = database.serve(&[]);
        let (is_sound, report) = run(&["check", "--database", &database.url()]);
        let (lost, kept): (Vec<_>, Vec<_>) = sessions.iter().partition(|session| report.contains(id(session)));
        assert!(!is_sound && !lost.is_empty() && kept.len() > 20, "{report}");
        lost.iter().for_each(|session| _ = session.on(&server).get("", "").refused(500, "internal"));
        kept.iter().for_each(|session| assert_eq!(session.on(&server).view("")["ply"], 4));
        kept.last().unwrap().on(&server).play("black", "h8").ok();
        assert!(server.get("/v1/sessions?limit=100").ok()["sessions"].as_array().unwrap().len() >= kept.len());
        assert!(server.metric("damaged_reads_total") >= lost.len() as f64);
        assert!(server.terminate().1.contains("the store is damaged"));
    }
}

#[test]
fn a_damaged_heartbeat_costs_no_game_and_no_time() {
    let database = Database::new();
    let server = database.serve(&[]);
    let session = public_game(&server, 2);
    server.terminate();
    let sql = "SELECT pgoffset, pgsize FROM dbstat WHERE name = 'heartbeat'";
    let connection = rusqlite::Connection::open(database.path()).unwrap();
    let (start, size): (u32, u32) = connection.query_one(sql, [], |row| row.try_into()).unwrap();
    drop(connection);
    let mut bytes = std::fs::read(database.path()).unwrap();
    bytes[start as usize..][..size as usize].fill(0xa5);
    std::fs::write(database.path(), bytes).unwrap();

    let server = database.serve(&[]);
    assert_eq!(server.get("/readyz").status, 200);
    assert!(session.on(&server).get("", "/events").ok().to_string().contains("resumed"));
    session.on(&server).play("black", "h8").ok();
    assert!(server.metric("damaged_reads_total") >= 1.0);
}

/// A megabyte of declined offers: deleting them changes more pages than a full disk leaves the write-ahead log.
#[cfg(target_os = "linux")]
fn long_game(server: Server, path: &std::path::Path) -> Session {
    let session = server.create(humans("gomoku", "black white"));
    session.act("black", "offer_draw").ok();
    session.act("white", "decline_draw").ok();
    server.terminate();
    let repeat = "WITH RECURSIVE later (seq) AS (SELECT 4 UNION ALL SELECT seq + 1 FROM later WHERE seq < 7001)
                  INSERT INTO events SELECT session, later.seq, body FROM later JOIN events ON events.seq = 2 + later.seq % 2;
                  UPDATE sessions SET seq = 7001";
    rusqlite::Connection::open(path).unwrap().execute_batch(repeat).unwrap();
    session
}

/// `serve` starts a server on `path` that has 3 MiB to write in.
#[cfg(target_os = "linux")]
fn a_full_database_can_be_read_restarted_and_emptied(path: &std::path::Path, serve: impl Fn() -> Server) {
    let (long, mut server) = (long_game(serve(), path), serve());
    let (kept, mut body, mut fillers) = (public_game(&server, 2), humans("gomoku", "black white"), Vec::new());
    body["moves"] = (0..200).map(stripes).collect();
    loop {
        let reply = server.post("/v1/sessions", body.clone());
        if reply.status != 201 {
            break drop(reply.refused(503, "storage_unavailable"));
        }
        fillers.push(Session { client: server.clone(), created: reply.json() });
    }
    assert!(path.metadata().unwrap().len() > 2_400_000, "the games, not the log, get most of the room");
    for stop in [drop, |server: Server| _ = server.terminate()] {
        assert_eq!(fillers.pop().unwrap().on(&server).delete("owner").status, 204);
        stop(server);
        server = serve();
        assert_eq!(kept.on(&server).view("")["ply"], 2);
    }
    while server.post("/v1/sessions", body.clone()).status == 201 {}
    assert_eq!(long.on(&server).delete("owner").status, 204);
    (0..100).for_each(|_| _ = server.create(body.clone()));
    kept.on(&server).play("black", "h8").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn a_database_at_its_size_limit_can_be_read_restarted_and_emptied() {
    use rustix::process::{Resource, Rlimit, prlimit};
    let database = Database::new();
    a_full_database_can_be_read_restarted_and_emptied(&database.path(), || {
        let server = database.serve(&[]);
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: Some(3 << 20), maximum: None }).unwrap();
        server
    });
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs QIYUAN_TEST_SMALL_DISK, an empty file system of 3 MiB"]
fn a_database_that_fills_its_disk_can_be_read_restarted_and_emptied() {
    let path = std::path::Path::new(&std::env::var("QIYUAN_TEST_SMALL_DISK").unwrap()).join("test.db");
    let url = format!("sqlite:{}", path.display());
    a_full_database_can_be_read_restarted_and_emptied(&path, || Server::start(&["--database", &url]));
}
