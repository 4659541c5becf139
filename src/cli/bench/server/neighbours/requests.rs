//! The worst legal requests that we know of.

use std::cell::LazyCell;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use super::neighbour::{Request, agent};

const FILE_BYTES: usize = 4 << 20;
const UNDOS: usize = 982;

fn get(path: impl Into<String>) -> Request {
    Request { path: path.into(), ..Request::default() }
}

fn post(path: impl Into<String>, body: impl ToString) -> Request {
    Request { body: body.to_string().into_bytes().into(), ..get(path) }
}

/// The largest file that is `unit` over and over, between `head` and `tail`.
fn file(game: &str, head: &str, unit: &str, tail: &str) -> Request {
    let count = (FILE_BYTES - head.len() - tail.len()) / unit.len();
    post(format!("/v1/games/{game}/records"), [head, &unit.repeat(count), tail].concat())
}

/// 4,998 moves, which end in two captures so that the game goes on.
fn long_setup() -> String {
    "h0g2 h9g7 g2h0 g7h9 ".repeat(1_249) + "h2h9 i9h9"
}

fn long_game() -> Value {
    json!({ "game": "xiangqi", "moves": long_setup(), "seats": { "red": { "type": "human" }, "black": { "type": "human" } } })
}

/// Two walls of black stones, between which each three hangs on those beyond it.
fn tangled_renju() -> Value {
    let position = format!("15/{}15 b", "3xx5xx3/".repeat(13));
    json!({ "variant": "renju", "position": position })
}

/// Plays a move and takes it back many times after a long setup, and returns the requests that then cost most.
fn long_log(server: &str) -> Result<Vec<Request>> {
    let (agent, mut count) = (agent(), 0u32);
    // From many addresses, since the rate limit would only make this slower.
    let mut send = |request: Request| -> Result<Value> {
        count += 1;
        let reply = request.send(&agent, server, &format!("198.51.100.{}", count % 250))?;
        ensure!(reply.status().is_success(), "the server refused {}", request.path);
        Ok(serde_json::from_str(&reply.into_body().read_to_string()?)?)
    };
    let session = send(post("/v1/sessions", long_game()))?;
    let path = |rest: &str| format!("/v1/sessions/{}{rest}", session["id"].as_str().unwrap_or_default());
    let by = |seat: &str, rest: &str, body: Value| Request {
        token: session["tokens"][seat].as_str().map(String::from),
        ..post(path(rest), body)
    };
    for _ in 0..UNDOS {
        send(by("red", "/moves", json!({ "move": "b0c2" })))?;
        send(by("red", "/actions", json!({ "type": "request_undo" })))?;
        send(by("black", "/actions", json!({ "type": "accept_undo" })))?;
    }
    Ok(vec![
        get(path("/events")),
        get(path(&format!("/events?after={}", 3 * UNDOS))),
        get(path("?ply=4000&notation=chinese")),
        get(path("/record?notation=chinese")),
        get(path("/board.svg?ply=2047")),
        get(path("")),
        by("red", "/moves", json!({ "move": "马八进七", "revision": 0 })),
    ])
}

/// Each kind under its name, and then all at once. Games between AIs go on thinking, so they come late.
pub fn worst(server: &str, only: &str) -> Result<Vec<(&'static str, Vec<Request>)>> {
    let shared_name = format!("<database><player id=\"1\" name=\"{}\"/>", "n".repeat(1_000_000));
    let files = LazyCell::new(|| {
        vec![
            file("gomoku", &shared_name, "<game black=\"1\" white=\"1\"><move>h8</move></game>", "</database>"),
            file("xiangqi", "", "a\n", ""),
            file("gomoku", "", "h8\n", ""),
            file("gomoku", "[", "{\"\":0},", "{}]"),
            file("xiangqi", "", &format!("1. {} *\n", long_setup()), ""),
        ]
    });
    let slow_ai = json!({ "type": "ai", "algorithm": "mcts", "budget": { "time_ms": 10_000 } });
    let kinds: [(_, &dyn Fn() -> Result<Vec<Request>>); _] = [
        ("long_positions", &|| {
            Ok(vec![post("/v1/games/xiangqi/position?notation=chinese", json!({ "moves": long_setup() }))])
        }),
        ("long_setups", &|| Ok(vec![post("/v1/sessions", long_game())])),
        ("long_log", &|| long_log(server)),
        ("tangled_positions", &|| Ok(vec![post("/v1/games/gomoku/position", tangled_renju())])),
        ("long_json", &|| {
            Ok(vec![post("/v1/games/gomoku/position", json!({ "options": { "size": vec![0; 130_000] } }))])
        }),
        ("small_requests", &|| {
            let table = json!({ "game": "junqi", "public": true });
            let reads = ["/v1/games", "/v1/games/junqi/layout", "/v1/sessions?limit=200", "/openapi.yaml", "/metrics"];
            Ok(reads.into_iter().map(get).chain([post("/v1/sessions", table)]).collect())
        }),
        ("files", &|| Ok(files.clone())),
        ("abandoned_files", &|| {
            Ok(files
                .iter()
                .map(|file| Request { patience: Some(Duration::from_millis(100)), ..file.clone() })
                .collect())
        }),
        ("analyses", &|| {
            let ai = json!({ "algorithm": "mcts", "threads": 64, "budget": { "time_ms": 10_000 } });
            Ok(vec![post("/v1/games/gomoku/analysis", json!({ "moves": "h8", "ai": ai, "candidates": 999 }))])
        }),
        ("games_between_ais", &|| {
            Ok(vec![post("/v1/sessions", json!({ "game": "xiangqi", "seats": { "red": slow_ai, "black": slow_ai } }))])
        }),
    ];
    let wanted = kinds.into_iter().filter(|(name, _)| name.contains(only));
    let mut kinds = wanted.map(|(name, requests)| Ok((name, requests()?))).collect::<Result<Vec<_>>>()?;
    match kinds.len() {
        0 => return Err(anyhow!("no kind of request is named like {only:?}")),
        1 => {}
        _ => kinds.push(("all_at_once", kinds.iter().flat_map(|(_, requests)| requests).cloned().collect())),
    }
    Ok(kinds)
}
