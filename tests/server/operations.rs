use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::support::{Database, Server, qiyuan};

#[test]
fn the_api_key_guards_creation_and_the_games_routes_only() {
    let server = Server::start(&["--api-key", "sesame"]);
    for path in ["/v1/sessions", "/v1/games/gomoku/position", "/v1/games/gomoku/analysis", "/v1/games/gomoku/records"] {
        server.post(path, json!({})).refused(401, "unauthorized");
        server.send("POST", path, &[("x-api-key", "sesam")], b"{}").refused(401, "unauthorized");
    }
    let created = server.send("POST", "/v1/sessions", &[("x-api-key", "sesame")], br#"{"game":"gomoku"}"#).ok();
    crate::support::Session { client: server.clone(), created }.play("black", "h8").ok();
    server.get("/v1/games").ok();
}

#[test]
fn json_logs_carry_request_ids_and_no_secrets() {
    let server = Server::start(&["--log-format", "json", "--log-level", "trace"]);
    let session = server.create(json!({ "game": "gomoku" }));
    drop(session.connect("black"));
    session.view("black");
    assert_eq!(server.send("GET", "/v1/games", &[("x-request-id", "abc-1")], b"").headers["x-request-id"], "abc-1");
    let (_, log) = server.terminate();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines
            .iter()
            .any(|line| line["span"]["request_id"] == "abc-1" && line["route"] == "/v1/games" && line["status"] == 200),
        "{log}"
    );
    assert!(!log.contains(session.token("black").unwrap()) && !log.contains(session.created["id"].as_str().unwrap()));
}

#[test]
fn a_backup_of_a_live_database_serves_and_holds_no_token() {
    let (database, copy) = (Database::new(), Database::new());
    let server = database.serve(&[]);
    let session = server.create(json!({ "game": "gomoku" }));
    let view = session.play("black", "h8").ok();
    let back_up = || qiyuan().args(["backup", "--database", &database.url()]).arg(copy.path()).output().unwrap();
    assert!(back_up().status.success());
    assert!(String::from_utf8_lossy(&back_up().stderr).contains("already exists"));
    assert!(!String::from_utf8_lossy(&std::fs::read(copy.path()).unwrap()).contains(session.token("black").unwrap()));
    assert_eq!(session.on(&copy.serve(&[])).view("black"), view);
}

#[test]
fn the_health_command_tells_whether_a_server_is_ready() {
    let server = Server::start(&[]);
    let mut health = qiyuan();
    health.args(["health", "--listen", &server.address]);
    assert!(health.output().unwrap().status.success());
    drop(server);
    assert!(!health.output().unwrap().status.success());
}

#[test]
fn the_description_and_its_browser_are_built_in() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/openapi.yaml").text.lines().count(), include_str!("../../openapi.yaml").lines().count());
    assert!(server.get("/docs").text.contains("swagger-ui-bundle.js"));
    assert!(server.get("/docs/swagger-initializer.js").text.contains(r#""validatorUrl": "none""#));
    assert!(server.get("/").headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
}

#[test]
fn the_clients_files_are_linked_compressed_and_found_under_any_edition() {
    let server = Server::start(&[]);
    let page = server.get("/").text;
    assert!(page.contains("routes.js") && page.contains("games/junqi/style.css"), "{page}");
    assert_eq!(server.get("/web/0badcafe/ui/dom.js").text, server.get("/web/ui/dom.js").text);
    assert_eq!(server.get("/web/0badcafe/ui/dom.js").headers["cache-control"], "no-cache");
    for path in ["/web/ui/dom.js", "/v1/games"] {
        let mut stream = std::net::TcpStream::connect(&server.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\naccept-encoding: gzip\r\n\r\n").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        assert!(String::from_utf8_lossy(&reply).contains("content-encoding: gzip"), "{path}");
    }
}

#[test]
fn cors_allows_any_origin_unless_told_otherwise() {
    let allowed = |flags: &[&str], origin: &str| {
        Server::start(flags)
            .send("GET", "/v1/nowhere", &[("origin", origin)], b"")
            .headers
            .get("access-control-allow-origin")
            .cloned()
    };
    assert_eq!(allowed(&[], "https://a.example").unwrap(), "*");
    assert_eq!(allowed(&["--cors-origin", "https://a.example"], "https://a.example").unwrap(), "https://a.example");
    assert_eq!(allowed(&["--cors-origin", "https://a.example"], "https://b.example"), None);
}

#[cfg(target_os = "linux")]
#[test]
fn the_load_benchmark_plays_every_move_that_it_reports() {
    let output =
        qiyuan().args(["bench", "load", "--sessions", "3", "--folder", env!("CARGO_TARGET_TMPDIR")]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["moves"], 300);
}
