use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::support::{Server, qiyuan};

/// Sends a request's head, and returns the reply's once its body is read.
fn exchange(stream: &mut TcpStream, head: &str) -> String {
    stream.write_all(head.as_bytes()).unwrap();
    let (mut reader, mut reply) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut reply).unwrap() > 2 {}
    let length = reply.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
    reply
}

#[test]
fn a_proxys_own_credentials_count_as_no_token() {
    let server = Server::start(&[]);
    let session = server.create(json!({ "game": "gomoku" }));
    let with = |value: &str| server.send("GET", &session.path(""), &[("authorization", value)], b"");
    assert_eq!(with("Basic dXNlcjpwYXNz").ok()["you"], json!(null));
    assert!(with(session.token("black").unwrap()).refused(401, "unauthorized").contains("Bearer"));
}

#[test]
fn an_idle_connection_outlasts_the_time_for_a_head() {
    let server = Server::start(&["--request-timeout-ms", "500"]);
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    for _ in 0..2 {
        assert!(exchange(&mut stream, "GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n").contains("200 OK"));
        std::thread::sleep(Duration::from_millis(1_200));
    }
    assert_eq!(exchange(&mut stream, "GET /healthz HTTP/1.1\r\nhost:"), "", "a later head has its limit too");
}

#[test]
fn a_head_may_be_exactly_32_kib() {
    let server = Server::start(&[]);
    for (length, status) in [(32_700, "200"), (32_768, "200"), (32_769, "431"), (40_000, "431")] {
        let head = format!("{:x<1$}\r\n\r\n", "GET /healthz HTTP/1.1\r\nhost: x\r\ncookie: ", length - 4);
        let reply = exchange(&mut TcpStream::connect(&server.address).unwrap(), &head);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{length}: {reply}");
    }
}

#[test]
fn cors_origins_are_read_as_a_browser_writes_them() {
    let origins = "https://a.example/, https://B.example,https://c.example:443,http://d.example:8443";
    let server = Server::start(&["--cors-origin", origins]);
    for origin in ["https://a.example", "https://b.example", "https://c.example", "http://d.example:8443"] {
        let reply = server.send("GET", "/healthz", &[("origin", origin)], b"");
        assert_eq!(reply.headers["access-control-allow-origin"], origin);
    }
    for wrong in ["a.example", "https://a.example/play", "https://*.example", "https://棋.example"] {
        let output = qiyuan().args(["--cors-origin", wrong]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("expected an origin"), "{wrong}");
    }
}

#[test]
fn links_lead_back_under_a_proxys_path() {
    let server = Server::start(&[]);
    let location = |headers: &[(&str, &str)]| {
        let reply = server.send("POST", "/v1/sessions", headers, br#"{"game":"gomoku"}"#);
        reply.headers["location"].to_str().unwrap().replace(reply.json()["id"].as_str().unwrap(), "ID")
    };
    assert_eq!(location(&[]), "/v1/sessions/ID");
    assert_eq!(location(&[("x-forwarded-prefix", "/games/")]), "/games/v1/sessions/ID");
    assert_eq!(location(&[("x-forwarded-prefix", "//a.example")]), "/v1/sessions/ID");
    let mut stream = TcpStream::connect(&server.address).unwrap();
    assert!(exchange(&mut stream, "GET /docs HTTP/1.1\r\nhost: x\r\n\r\n").contains("location: docs/\r\n"));
    assert!(server.get("/docs/swagger-initializer.js").text.contains(r#""../openapi.yaml""#));
}
