//! `qiyuan bot`, with our own engines behind it.

use std::process::{Child, Stdio};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::relay::Relay;
use crate::support::{Client, Database, Server, eventually, qiyuan};

/// Killed on drop.
struct Bot(Child);

impl Bot {
    fn start(address: &str, token: &Value, flags: &[&str], engine: &[&str]) -> Self {
        let mut command = qiyuan();
        command.args(["bot", "--server", &format!("http://{address}"), "--token", token.as_str().unwrap()]);
        Self(command.args(flags).arg("--").args(engine).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Whether it succeeded, and its complaints.
    fn await_exit(mut self) -> (bool, String) {
        let status = eventually(|| self.0.try_wait().unwrap());
        (status.success(), std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap())
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn engine(game: &str) -> [&str; 6] {
    [env!("CARGO_BIN_EXE_qiyuan"), "engine", "--game", game, "--ai", r#"{"level": 2}"#]
}

fn port_of(server: &Client) -> u16 {
    server.address.rsplit(':').next().unwrap().parse().unwrap()
}

fn player(server: &Client, name: &str) -> (Client, Value) {
    let made = server.post("/v1/players", json!({ "name": name })).ok();
    (server.with("authorization", &format!("Bearer {}", made["token"].as_str().unwrap())), made)
}

/// The challenge, once it is answered.
fn challenge(from: &Client, to: &Value, game: &str) -> Value {
    let id = from.post("/v1/challenges", json!({ "to": to["id"], "game": game })).ok()["id"].take();
    from.get(&format!("/v1/challenges/{}?wait_ms=60000", id.as_str().unwrap())).ok()
}

#[test]
fn an_engine_of_every_protocol_signs_up_and_plays_a_match_on_the_clock() {
    let server = Server::start(&[]);
    let fischer = json!({ "initial_ms": 60_000, "increment_ms": 1_000 });
    for (game, protocol, opening, clock) in [
        ("xiangqi", "uci", "h2e2", &fischer),
        ("xiangqi", "ucci", "", &json!({ "move_ms": 20_000 })),
        ("morris", "uci", "", &fischer),
        ("gomoku", "gomocup", "h8 i9", &fischer),
        ("connect6", "cloudict", "j10", &fischer),
    ] {
        let body = json!({
            "game": game, "format": "round_robin", "clock": clock, "openings": [opening], "sign_up": true,
            "entrants": [{ "level": 0 }]
        });
        let (created, (_, me)) = (server.post("/v1/tournaments", body).ok(), player(&server, "Bot"));
        let (id, owner) = (created["id"].as_str().unwrap(), created["owner_token"].as_str().unwrap());
        let bot =
            Bot::start(&server.address, &me["token"], &["--tournament", id, "--protocol", protocol], &engine(game));
        let organiser = server.with("authorization", &format!("Bearer {owner}"));
        eventually(|| (organiser.post(&format!("/v1/tournaments/{id}/start"), json!({})).status == 200).then_some(()));
        assert_eq!(bot.await_exit(), (true, String::new()), "{game}");
        let games = server.get(&format!("/v1/tournaments/{id}")).ok()["games"].take();
        for played in games.as_array().unwrap() {
            assert!(played["ending"] == "played" && played["reason"] != "timeout", "{games}");
        }
    }
}

#[test]
fn a_bot_takes_a_challenge_follows_an_undo_and_declines_what_it_cannot_play() {
    let server = Server::start(&[]);
    let ((ann, _), (bot_client, me)) = (player(&server, "Ann"), player(&server, "Bot"));
    let _bot = Bot::start(&server.address, &me["token"], &[], &engine("gomoku"));
    assert_eq!(challenge(&ann, &me, "junqi")["status"], "declined");
    let session = format!("/v1/sessions/{}", challenge(&ann, &me, "gomoku")["session"].as_str().unwrap());
    assert_eq!(challenge(&ann, &me, "gomoku")["status"], "declined", "it plays one game at a time");
    let await_turn = || eventually(|| Some(ann.get(&session).ok()).filter(|view| view["to_move"][0] == view["you"]));
    let play = |index: usize| {
        ann.post(&format!("{session}/moves"), json!({ "move": await_turn()["legal_moves"][index] })).ok();
        await_turn()["ply"].take()
    };
    let ply = play(0);
    ann.post(&format!("{session}/actions"), json!({ "type": "request_undo" })).ok();
    bot_client.post(&format!("{session}/actions"), json!({ "type": "accept_undo" })).ok();
    assert_eq!(play(1), ply);
}

#[test]
fn a_bot_that_cannot_start_says_why() {
    let server = Server::start(&[]);
    let (_, me) = player(&server, "Bot");
    let complaint = |token: &Value, flags: &[&str], engine: &[&str]| {
        let (is_done, complaint) = Bot::start(&server.address, token, flags, engine).await_exit();
        assert!(!is_done);
        complaint
    };
    let (nobody, quitter) = (json!(format!("qp_{}", "0".repeat(48))), [env!("CARGO_BIN_EXE_qiyuan"), "--version"]);
    assert!(complaint(&nobody, &[], &engine("gomoku")).contains("the player's token is unknown"));
    assert!(complaint(&me["token"], &[], &["./no-such-engine"]).contains("cannot start ./no-such-engine"));
    assert!(complaint(&me["token"], &["--game", "xiangqi"], &quitter).contains("does not play xiangqi: over uci it"));
    let missing = uuid::Uuid::nil().to_string();
    assert!(complaint(&me["token"], &["--tournament", &missing], &quitter).contains("there is no such tournament"));
}

#[cfg(unix)]
#[test]
fn a_ucci_engine_is_recognised_and_one_that_answers_illegally_resigns() {
    let script = "while read -r word rest; do case $word in
        uci) exit;; ucci) echo ucciok;; isready) echo readyok;; go) echo bestmove a0a9;; esac; done";
    let server = Server::start(&[]);
    let ((ann, _), (_, me)) = (player(&server, "Ann"), player(&server, "Bot"));
    let _bot = Bot::start(&server.address, &me["token"], &[], &["sh", "-c", script]);
    let session = format!("/v1/sessions/{}", challenge(&ann, &me, "xiangqi")["session"].as_str().unwrap());
    ann.post(&format!("{session}/moves"), json!({ "move": "h2e2" }));
    let view = eventually(|| Some(ann.get(&session).ok()).filter(|view| view["status"] == "finished"));
    assert_eq!(view["result"], json!({ "winners": [view["you"]], "reason": "resignation" }));
}

#[test]
fn eight_bots_finish_a_double_round_robin_though_one_never_comes_one_dies_and_the_server_is_killed() {
    let (ghost, mortal, file) = (2, 5, Database::new());
    let mut server = file.serve(&[]);
    let relay = Relay::to(port_of(&server));
    let address = format!("127.0.0.1:{}", relay.port);
    let entrants: Value = (1..=8).map(|number| json!({ "name": format!("Bot {number}") })).collect();
    let clock = json!({ "move_ms": 4_000, "first_move_ms": 4_000 });
    let body = json!({ "game": "gomoku", "options": { "size": 9 }, "format": "round_robin", "clock": clock, "entrants": entrants });
    let created = server.post("/v1/tournaments", body).ok();
    let (id, owner) = (created["id"].as_str().unwrap(), created["owner_token"].as_str().unwrap());
    let start = |number: usize| {
        Bot::start(&address, &created["tokens"][number - 1]["token"], &["--tournament", id], &engine("gomoku"))
    };
    let mut bots = (1..=8).map(|number| (number != ghost).then(|| start(number))).collect_vec();
    server.await_metric("sockets", 7.0);
    let path = format!("/v1/tournaments/{id}");
    server.with("authorization", &format!("Bearer {owner}")).post(&format!("{path}/start"), json!({})).ok();
    for round in 2..=7 {
        eventually(|| (server.get(&path).ok()["round"].as_u64() >= Some(round)).then_some(()));
        if round == 3 {
            drop(server);
            server = file.serve(&[]);
            relay.redirect(port_of(&server));
        }
        bots[mortal - 1].take_if(|_| round == 4);
    }
    bots.into_iter().flatten().for_each(|bot| assert!(bot.await_exit().0));

    let (games, mut points) = (server.get(&format!("{path}/games")).ok()["games"].take(), [0.0; 9]);
    let sides = |game: &Value| [&game["first"], &game["second"]].map(|number| number.as_u64().unwrap() as usize);
    assert_eq!(games.as_array().unwrap().iter().map(sides).unique().count(), 56);
    for game in games.as_array().unwrap() {
        let result = server.get(&format!("/v1/sessions/{}", game["session"].as_str().unwrap())).ok()["result"].take();
        let (round, sides) = (game["round"].as_u64().unwrap(), sides(game));
        let is_gone = |number: usize| number == ghost || (number == mortal && round > 4);
        if !sides.into_iter().any(|number| number == ghost || (number == mortal && round >= 4)) {
            assert_ne!(result["reason"], "timeout", "{game}");
        }
        for (number, seat) in sides.into_iter().zip(["black", "white"]).filter(|(number, _)| !is_gone(*number)) {
            points[number] +=
                if result["winners"][0].is_null() { 0.5 } else { f64::from(result["winners"][0] == seat) };
        }
    }
    let standings = server.get(&path).ok()["standings"].take();
    let rows =
        standings.as_array().unwrap().iter().map(|row| (row["entrant"].as_u64().unwrap(), row["points"].as_f64()));
    assert!(rows.clone().all(|(number, shown)| shown == Some(points[number as usize])), "{standings} {points:?}");
    assert!(rows.is_sorted_by(|one, other| one.1 >= other.1));
    assert_eq!((&standings[7]["entrant"], &standings[7]["losses"]), (&json!(ghost), &json!(14)));
}
