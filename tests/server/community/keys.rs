use serde_json::json;

use super::World;
use crate::support::{Client, Server, eventually, humans, qiyuan};

on_every_store!(; a_key_is_made_limited_and_revoked_while_the_server_runs, a_budget_holds_through_a_restart);

/// What the command printed, or its error.
pub fn keys(url: &str, arguments: &str) -> Result<String, String> {
    let output = qiyuan().arg("keys").args(arguments.split(' ')).args(["--database", url]).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_string();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

fn analyse(caller: &Client) -> String {
    caller
        .post("/v1/games/gomoku/analysis", json!({ "moves": "h8 h9", "ai": { "budget": { "time_ms": 30 } } }))
        .verdict()
}

fn a_key_is_made_limited_and_revoked_while_the_server_runs(world: World) {
    let secret = keys(&world.url, "create club").unwrap();
    let reader = world.keyed(&keys(&world.url, "create club --name reader --scopes position --rate 1").unwrap());
    assert!(keys(&world.url, "create club").unwrap_err().contains("has a key named main"));
    let listed = keys(&world.url, "list").unwrap();
    assert!(listed.contains("club\treader\tposition\t1\t-\t0\t") && !listed.contains(&secret), "{listed}");
    assert_eq!([analyse(&reader), analyse(&world.keyed(&secret))], ["403 scope_needed", "200"]);
    eventually(|| (reader.neighbour(1).get("/v1/games").verdict() == "429 key_rate_limited").then_some(()));
    assert!(reader.get("/metrics").text.contains("qiyuan_key_requests_total{app=\"club\",key=\"reader\"}"));

    let session = world.keyed(&secret).create(json!({ "game": "gomoku" })).on(&world.stranger());
    let ann = world.signed_in(world.keyed(&secret).post("/v1/players", json!({ "name": "Ann" })));
    keys(&world.url, "revoke club").unwrap();
    assert_eq!([(); 2].map(|()| world.keyed(&secret).get("/v1/games").verdict()), ["401 unknown_key"; 2]);
    assert_eq!(session.play("black", "h8").ok()["ply"], 2, "a game under way goes on");
    assert_eq!(session.post("black", "/analysis", json!({})).verdict(), "403 sponsor_revoked");
    session.act("black", "resign").ok();
    assert_eq!(session.act("black", "rematch").verdict(), "403 sponsor_revoked");
    assert_eq!(ann.post("/v1/sessions", json!({ "game": "gomoku" })).verdict(), "403 sponsor_revoked");
    ann.with("x-api-key", &keys(&world.url, "create club").unwrap()).create(json!({ "game": "gomoku" }));
}

fn a_budget_holds_through_a_restart(mut world: World) {
    let secret = keys(&world.url, "create club --daily-ai-ms 20").unwrap();
    let club = world.keyed(&secret);
    let session = club.create(json!({ "game": "xiangqi" })).on(&Client::new(&club.address));
    let hint = || session.post("red", "/analysis", json!({ "ai": { "budget": { "time_ms": 50 } } }));
    let spent = std::iter::repeat_with(hint).take(30).find(|reply| reply.status != 200).unwrap();
    assert_eq!((spent.verdict(), analyse(&club)), ("429 ai_budget_spent".into(), "429 ai_budget_spent".into()));
    assert_eq!(spent.headers["retry-after"], spent.json()["retry_after_s"].to_string());
    assert_eq!(session.play("red", "h2e2").ok()["ply"], 2, "a game under way goes on");
    session.act("red", "resign").ok();
    assert_eq!(session.act("red", "rematch").verdict(), "429 ai_budget_spent");
    let used = || {
        keys(&world.url, "list").unwrap().lines().nth(1).unwrap().split('\t').nth(5).unwrap().parse::<u32>().unwrap()
    };
    eventually(|| (used() >= 20).then_some(()));
    world.restart();
    assert_eq!(world.keyed(&secret).post("/v1/sessions", json!({ "game": "gomoku" })).verdict(), "429 ai_budget_spent");
    world.keyed(&secret).create(humans("gomoku", "black white"));
}

#[test]
fn a_server_that_requires_a_key_takes_a_players_token_in_its_place() {
    let process = Server::start(&["--api-key", "sesame"]);
    let server = process.with("connection", "close");
    let (app, guest) = (server.with("x-api-key", "sesame"), json!({ "name": "Ann" }));
    assert_eq!(
        [server.post("/v1/players", guest.clone()).status, server.get("/v1/games/gomoku/leaderboard").status],
        [401; 2]
    );
    let ann = server
        .with("authorization", &format!("Bearer {}", app.post("/v1/players", guest).ok()["token"].as_str().unwrap()));
    let game = ann.create(json!({ "game": "gomoku" })).path("");
    assert_eq!([analyse(&ann), app.delete(&game).verdict()], ["401 api_key_needed", "401 owner_token_needed"]);
    assert_eq!(
        server.with("x-api-key", "wrong").get(&game).status,
        200,
        "a route that needs no key ignores a wrong one"
    );
    assert!(server.get("/metrics").text.contains("qiyuan_key_sessions_total{app=\"default\",key=\"api-key\"} 1"));
}

#[test]
fn the_server_wide_key_gives_no_hold_on_other_peoples_games() {
    let process = Server::start(&["--api-key", "sesame"]);
    let holder = process.with("connection", "close").with("x-api-key", "sesame");
    let tokens = holder.create(json!({ "game": "gomoku" })).path("/tokens");
    let player = holder.post("/v1/players", json!({ "name": "Ann" })).ok();
    let replies = [
        holder.post(&tokens, json!({ "seat": "black" })),
        holder.post("/v1/players", json!({ "name": "Ann", "external_id": "1" })),
        holder.get("/v1/events"),
        holder.get("/v1/webhooks"),
        holder.get(&format!("/v1/players/{}/export", player["id"].as_str().unwrap())),
    ];
    assert_eq!(replies.map(|reply| reply.verdict()), ["403 scope_needed"; 5]);
}

#[test]
fn a_server_with_no_keys_ignores_the_header() {
    Server::start(&[]).with("x-api-key", "anything").create(json!({ "game": "gomoku" }));
    assert_eq!(World::in_memory().keyed("anything").post("/v1/sessions", json!({})).verdict(), "401 unknown_key");
}
