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
fn tangled_renju(mover: char) -> Value {
    let position = format!("15/{}15 {mover}", "3xx5xx3/".repeat(13));
    json!({ "variant": "renju", "position": position })
}

/// Black's opponent, and its move.
type Turn = (&'static str, &'static str);

/// A session between two people, in which a move has been played and taken back many times.
struct Undone(Value);

impl Undone {
    fn play(server: &str, game: Value, turn: Turn, undos: usize) -> Result<Self> {
        let (agent, mut count) = (agent(), 0u32);
        // From many addresses, since the rate limit would only make this slower.
        let mut send = |request: Request| -> Result<Value> {
            count += 1;
            let reply = request.send(&agent, server, &format!("198.51.100.{}", count % 250))?;
            ensure!(reply.status().is_success(), "the server refused {}", request.path);
            Ok(serde_json::from_str(&reply.into_body().read_to_string()?)?)
        };
        let session = Self(send(post("/v1/sessions", game))?);
        (0..undos).flat_map(|_| session.round(turn)).try_for_each(|request| send(request).map(drop))?;
        Ok(session)
    }

    fn round(&self, (seat, text): Turn) -> [Request; 3] {
        [
            self.by(seat, "/moves", json!({ "move": text })),
            self.by(seat, "/actions", json!({ "type": "request_undo" })),
            self.by("black", "/actions", json!({ "type": "accept_undo" })),
        ]
    }

    fn path(&self, rest: &str) -> String {
        format!("/v1/sessions/{}{rest}", self.0["id"].as_str().unwrap_or_default())
    }

    fn by(&self, seat: &str, rest: &str, body: Value) -> Request {
        Request { token: self.0["tokens"][seat].as_str().map(String::from), ..post(self.path(rest), body) }
    }
}

/// What costs most after a long setup and many undos.
fn long_log(server: &str) -> Result<Vec<Request>> {
    let session = Undone::play(server, long_game(), ("red", "b0c2"), UNDOS)?;
    let latest = format!("/events?after={}", 3 * UNDOS);
    let reads =
        ["/events", &latest, "?ply=4000&notation=chinese", "/record?notation=chinese", "/board.svg?ply=2047", ""];
    let retry = session.by("red", "/moves", json!({ "move": "马八进七", "revision": 0 }));
    Ok(reads.into_iter().map(|rest| get(session.path(rest))).chain([retry]).collect())
}

/// Making, playing and going back over sessions that start in a tangle.
fn tangled_sessions(server: &str) -> Result<Vec<Request>> {
    let (mut game, turn) = (tangled_renju('w'), ("white", "o1"));
    (game["game"], game["seats"]) =
        ("gomoku".into(), json!({ "black": { "type": "human" }, "white": { "type": "human" } }));
    let mut requests = Vec::new();
    for _ in 0..10 {
        let session = Undone::play(server, game.clone(), turn, 5)?;
        requests.extend(["/events", "?ply=1", "/board.svg?ply=1", ""].map(|rest| get(session.path(rest))));
        requests.extend(session.round(turn));
    }
    game["moves"] = turn.1.into();
    requests.push(post("/v1/sessions", game));
    Ok(requests)
}

/// Reading a round robin of 9,900 games, which withdrawals have decided, and making the largest tournaments.
fn tournaments(server: &str) -> Result<Vec<Request>> {
    let body = |format: &str, entrants: usize| {
        let (entrants, openings) = (vec![json!({ "name": "p" }); entrants], vec!["h2e2 h9g7 h0g2 i9h9"; 500]);
        json!({ "game": "xiangqi", "format": format, "clock": { "move_ms": 60_000 }, "entrants": entrants, "openings": openings })
    };
    let (agent, mut long) = (agent(), body("round_robin", 100));
    long["starts_in_ms"] = 0.into();
    let created = post("/v1/tournaments", long).send(&agent, server, "198.51.100.1")?.into_body().read_to_string()?;
    let created: Value = serde_json::from_str(&created)?;
    let path = format!("/v1/tournaments/{}", created["id"].as_str().unwrap_or_default());
    let owner = format!("Bearer {}", created["owner_token"].as_str().unwrap_or_default());
    for number in 1..100 {
        let reply =
            agent.delete(format!("http://{server}{path}/entrants/{number}")).header("authorization", &owner).call()?;
        ensure!(reply.status().is_success(), "the server refused a withdrawal");
    }
    let reads = ["", "/games", "/cross-table.csv", "/record"].map(|rest| get(format!("{path}{rest}")));
    Ok(reads.into_iter().chain([post("/v1/tournaments", body("swiss", 512))]).collect())
}

fn tool_calls() -> Vec<Request> {
    let call = |name: &str, arguments: Value| {
        let params = json!({ "name": name, "arguments": arguments });
        post("/mcp", json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }))
    };
    vec![
        call("show_game", json!({ "session": vec![json!({ "": 0 }); 900], "token": vec![0; 4_900] })),
        call("start_game", json!({ "game": "junqi" })),
        call("start_game", json!({ "game": "gomoku", "variant": "renju", "position": tangled_renju('b')["position"] })),
        post("/mcp", json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" })),
    ]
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
        ("tangled_positions", &|| Ok(vec![post("/v1/games/gomoku/position", tangled_renju('b'))])),
        ("tangled_sessions", &|| tangled_sessions(server)),
        ("long_json", &|| {
            Ok(vec![post("/v1/games/gomoku/position", json!({ "options": { "size": vec![0; 130_000] } }))])
        }),
        ("small_requests", &|| {
            let table = json!({ "game": "junqi", "public": true });
            let reads = ["/v1/games", "/v1/games/junqi/layout", "/v1/sessions?limit=200", "/openapi.yaml", "/metrics"];
            Ok(reads.into_iter().map(get).chain([post("/v1/sessions", table)]).collect())
        }),
        ("tournaments", &|| tournaments(server)),
        ("tool_calls", &|| Ok(tool_calls())),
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
