//! Tournaments, from their making to their files.

use itertools::Itertools;
use serde_json::{Value, json};

use super::World;
use super::world::{column, session_of};
use crate::support::{Client, LAYOUT, Reply, Server, eventually};

on_every_store!(
    levels_play_a_round_robin_by_themselves,
    the_organiser_withdraws_and_overrules,
    a_no_show_loses_and_two_lose_together,
    players_sign_up_and_a_repeat_makes_nothing_twice,
    pairs_play_junqi;
    a_swiss_goes_on_through_crashes
);

const DAY_MS: u64 = 86_400_000;

struct Event {
    organiser: Client,
    created: Value,
}

/// A round robin of Gomoku with a day for each move, but for `fields`.
fn body(fields: Value) -> Value {
    let mut body = json!({ "game": "gomoku", "format": "round_robin", "clock": { "move_ms": DAY_MS } });
    body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    body
}

fn named(names: &[&str]) -> Value {
    names.iter().map(|name| json!({ "name": name })).collect()
}

fn bearing(client: Client, token: &Value) -> Client {
    client.with("authorization", &format!("Bearer {}", token.as_str().unwrap()))
}

impl Event {
    #[track_caller]
    fn create(world: &World, fields: Value) -> Self {
        let created = world.app().post("/v1/tournaments", body(fields)).ok();
        Self { organiser: bearing(world.stranger(), &created["owner_token"]), created }
    }

    fn path(&self, rest: &str) -> String {
        format!("/v1/tournaments/{}{rest}", self.created["id"].as_str().unwrap())
    }

    fn get(&self, rest: &str) -> Reply {
        self.organiser.get(&self.path(rest))
    }

    fn games(&self) -> Value {
        self.get("/games").ok()["games"].take()
    }

    /// The entrant of that number, where all were entered by name.
    fn entrant(&self, world: &World, number: &Value) -> Client {
        bearing(world.stranger(), &self.created["tokens"][number.as_u64().unwrap() as usize - 1]["token"])
    }

    #[track_caller]
    fn await_view(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        eventually(|| Some(self.get("").ok()).filter(&is_it))
    }

    /// Until it has started.
    fn await_game(&self, index: usize) -> Value {
        eventually(|| self.games().get(index).filter(|game| game["session"].is_string()).cloned())
    }

    #[track_caller]
    fn await_end(&self) -> Value {
        self.await_view(|view| view["status"] == "finished")
    }
}

fn resign(client: &Client, game: &Value) -> Reply {
    client.post(&format!("{}/actions", session_of(game)), json!({ "type": "resign" }))
}

fn levels_play_a_round_robin_by_themselves(world: World) {
    let openings = json!(["h8 i9", ["h8", "g7", "j8"], { "moves": "g8" }]);
    let levels = [0, 1, 3].map(|level| json!({ "level": level }));
    let fields =
        json!({ "name": "Cup \"A\"]", "entrants": levels, "openings": openings, "starts_in_ms": 300, "public": true });
    let event = Event::create(&world, fields);
    assert_eq!((&event.created["status"], &event.created["rounds"]), (&json!("open"), &json!(3)));
    let (view, games) = (event.await_end(), event.games());
    assert_eq!((column(&games, "round"), column(&games, "opening")), ("1 1 2 2 3 3".into(), "0 0 1 1 2 2".into()));

    let records = event.get("/record").text;
    let records = world.app().send("POST", "/v1/games/gomoku/records", &[], records.as_bytes()).ok()["records"].take();
    let mut points = [0.0; 3];
    for (game, record) in itertools::zip_eq(games.as_array().unwrap(), records.as_array().unwrap()) {
        let session = world.app().get(&session_of(game)).ok();
        let opening = view["openings"][game["opening"].as_u64().unwrap() as usize]["moves"].as_array().unwrap();
        assert!(session["moves"].as_array().unwrap().starts_with(opening));
        assert_eq!((&record["setup"]["moves"], &record["tags"]["Event"]), (&session["moves"], &view["name"]));
        for (side, seat) in [("first", "black"), ("second", "white")] {
            let (index, winners) = (game[side].as_u64().unwrap() as usize - 1, &session["result"]["winners"]);
            assert_eq!(session["seats"][seat]["level"], levels[index]["level"]);
            points[index] += if winners[0].is_null() { 0.5 } else { f64::from(winners[0] == seat) };
        }
    }
    let by_number = view["standings"].as_array().unwrap().iter().sorted_by_key(|row| row["entrant"].as_u64());
    assert_eq!(by_number.map(|row| row["points"].as_f64().unwrap()).collect_vec(), points);
    assert_eq!(event.get("/record?format=json&round=2").ok().as_array().unwrap().len(), 2);
    assert_eq!(column(&world.app().get("/v1/tournaments").ok()["tournaments"], "status"), "finished");
    let news =
        world.feed().into_iter().filter_map(|it| Some(it["type"].as_str()?.strip_prefix("tournament.")?.to_string()));
    assert_eq!(news.collect_vec(), ["created", "round", "round", "round", "finished"]);

    assert_eq!(event.organiser.delete(&event.path("")).status, 204);
    assert_eq!(event.get("").verdict(), "404 no_such_tournament");
    world.app().get(&session_of(&games[0])).ok();
}

fn the_organiser_withdraws_and_overrules(world: World) {
    let entrants = named(&["=1+1", "张三, \"Jr\"", "Cy", "007"]);
    let event = Event::create(&world, json!({ "entrants": entrants, "games_per_pairing": 1, "concurrency": 1 }));
    let overrule = |number: u8, result: &str| {
        event.organiser.patch(&event.path(&format!("/games/{number}")), json!({ "result": result }))
    };
    assert_eq!(overrule(1, "draw").verdict(), "404 no_such_tournament_game");
    let games = event.organiser.post(&event.path("/start"), json!({})).ok()["games"].take();
    assert_eq!((column(&games, "first"), column(&games, "second")), ("1 3".into(), "4 2".into()));
    assert!(games[1]["session"].is_null());
    let (first, session) = (event.entrant(&world, &json!(1)), session_of(&event.await_game(0)));
    let try_to = |action: &str| first.post(&format!("{session}/actions"), json!({ "type": action })).verdict();
    assert_eq!([try_to("abort"), try_to("request_undo")], ["403 abort_in_tournament", "403 offer_not_allowed"]);
    assert_eq!(first.post(&format!("{session}/analysis"), json!({})).verdict(), "403 hints_off");
    assert_eq!(first.get(&session).ok()["tournament"], event.created["id"]);
    assert_eq!(first.patch(&event.path("/games/1"), json!({ "result": "first" })).verdict(), "403 not_the_organiser");
    assert_eq!(first.delete(&event.path("/entrants/4")).verdict(), "403 not_the_organiser");

    event.organiser.delete(&event.path("/entrants/4")).ok();
    let second_game = event.await_game(1);
    assert_eq!(first.get(&session).ok()["result"], json!({ "winners": ["black"], "reason": "adjudication" }));
    resign(&event.entrant(&world, &json!(3)), &second_game).ok();
    event.await_view(|view| view["round"] == 2);
    overrule(2, "draw").ok();
    overrule(4, "second").ok();
    event.await_view(|view| view["round"] == 3);
    first.delete(&event.path("/entrants/1")).ok();
    let (view, games) = (event.await_end(), event.games());
    assert_eq!(column(&games, "ending"), "withdrawal overruled withdrawal overruled withdrawal withdrawal");
    assert_eq!(view["cross_table"]["2"], json!({ "1": 1.0, "3": 0.5, "4": 1.0 }));
    let csv = [
        "\u{feff}rank,entrant,name,points,wins,draws,losses,sonneborn_berger,head_to_head,withdrawn,v 2,v 3,v 1,v 4",
        "1,2,\"张三, \"\"Jr\"\"\",2.5,2,1,0,2.25,0.5,,,0.5,1,1",
        "1,3,Cy,2.5,2,1,0,2.25,0.5,,0.5,,1,1",
        "3,1,'=1+1,1,1,0,2,0,0,yes,0,0,,1",
        "4,4,'007,0,0,0,3,0,0,yes,0,0,0,",
        "",
    ];
    assert_eq!(event.get("/cross-table.csv").text, csv.join("\r\n"));
    let first_round = event.get("/record?format=json&round=1").ok();
    assert_eq!(first_round[1]["result"], json!({ "winners": [], "reason": "adjudication" }));
    assert_eq!(event.organiser.delete(&event.path("/entrants/2")).verdict(), "409 tournament_over");
    assert_eq!(event.organiser.delete(&event.path("/entrants/0")).verdict(), "404 no_such_entrant");
}

fn a_no_show_loses_and_two_lose_together(world: World) {
    let entrants = json!([{ "name": "Ann" }, { "name": "Bo" }, { "level": 0 }]);
    let clock = json!({ "move_ms": DAY_MS, "first_move_ms": 100 });
    let event = Event::create(&world, json!({ "entrants": entrants, "clock": clock, "starts_in_ms": 0 }));
    let (standings, games) = (event.await_end()["standings"].take(), event.games());
    assert_eq!(
        (column(&standings, "name"), column(&standings, "points")),
        ("Level 0 Ann Bo".into(), "4.0 0.0 0.0".into())
    );
    assert_eq!(column(&games, "ending"), ["no_show"; 6].join(" "));
    assert_eq!(column(&games, "result"), "first second second first neither neither");
}

fn players_sign_up_and_a_repeat_makes_nothing_twice(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let create = || {
        let fields = json!({ "sign_up": true, "entrants": named(&["Cy"]) });
        world.app().with("idempotency-key", "k").post("/v1/tournaments", body(fields)).ok()
    };
    let created = create();
    assert_eq!(create(), created);
    let event = Event { organiser: bearing(world.stranger(), &created["owner_token"]), created };
    let (entrants, start) = (event.path("/entrants"), || event.organiser.post(&event.path("/start"), json!({})));
    assert_eq!(start().verdict(), "409 too_few_entrants");
    assert_eq!(ann.post(&entrants, json!({ "player": bo.id })).verdict(), "403 scope_needed");
    for other in [json!({ "name": "Double" }), json!({ "level": 8 })] {
        assert_eq!(ann.post(&entrants, other).verdict(), "403 not_the_organiser");
    }
    for (player, number) in [(&ann, 2), (&bo, 3), (&ann, 2)] {
        assert_eq!(player.post(&entrants, json!({ "player": player.id })).ok()["entrant"], number);
    }
    let add = || event.organiser.with("idempotency-key", "d").post(&entrants, json!({ "name": "Di" })).ok();
    let added = add();
    assert_eq!((&add(), &added["tokens"][0]["entrant"]), (&added, &json!(4)));
    assert_eq!(bearing(world.stranger(), &added["tokens"][0]["token"]).get("/v1/players/me").ok()["name"], "Di");
    bo.delete(&event.path("/entrants/3")).ok();
    assert_eq!(column(&start().ok()["standings"], "name"), "Cy Ann Di");
    assert_eq!(bo.post(&entrants, json!({ "player": bo.id })).verdict(), "409 tournament_begun");
    assert_eq!(ann.delete("/v1/players/me").status, 204);
    assert_eq!(event.get("").ok()["entrants"][1]["members"], json!([{ "name": "?" }]));
}

fn pairs_play_junqi(world: World) {
    let entrants = json!([{ "pair": named(&["Ann", "Bo"]) }, { "level": 1 }]);
    let event = Event::create(&world, json!({ "game": "junqi", "entrants": entrants, "starts_in_ms": 0 }));
    let partners = [0, 1].map(|index| bearing(world.stranger(), &event.created["tokens"][index]["token"]));
    for (index, seats) in [["south", "north"], ["east", "west"]].into_iter().enumerate() {
        let game = event.await_game(index);
        for (partner, seat) in partners.iter().zip(seats) {
            let setup = json!({ "type": "setup", "layout": LAYOUT });
            assert_eq!(partner.post(&format!("{}/actions", session_of(&game)), setup).ok()["you"], seat);
        }
        assert_eq!(event.get("/record?format=json").text.matches("setup").count(), index, "a game under way is secret");
        partners.iter().for_each(|partner| _ = resign(partner, &game).ok());
    }
    let standings = event.await_end()["standings"].take();
    assert_eq!(
        (column(&standings, "name"), column(&standings, "points")),
        ("Level 1 Ann & Bo".into(), "2.0 0.0".into())
    );
}

fn a_swiss_goes_on_through_crashes(mut world: World) {
    let entrants: Value = (1..=15).map(|number| json!({ "name": format!("Bot {number}") })).collect();
    let fields =
        json!({ "format": "swiss", "rounds": 4, "games_per_pairing": 1, "entrants": entrants, "starts_in_ms": 0 });
    let mut event = Event::create(&world, fields);
    for round in 1..=4 {
        let is_started = |game: &Value| game["second"].is_null() || game["session"].is_string();
        let view =
            event.await_view(|view| view["round"] == round && view["games"].as_array().unwrap().iter().all(is_started));
        for game in view["games"].as_array().unwrap().iter().filter(|game| game["session"].is_string()) {
            let later = [&game["first"], &game["second"]].into_iter().max_by_key(|number| number.as_u64()).unwrap();
            resign(&event.entrant(&world, later), game).ok();
        }
        world.restart();
        event.organiser = event.organiser.at(&world.stranger());
    }
    let (standings, games) = (event.await_end()["standings"].take(), event.games());
    let sides = |game: &Value| [&game["first"], &game["second"]].map(Value::as_u64).into_iter().sorted().collect_vec();
    assert_eq!(games.as_array().unwrap().iter().map(sides).unique().count(), 32);
    assert_eq!((&standings[0]["name"], &standings[0]["points"]), (&json!("Bot 1"), &json!(4.0)));
    assert_eq!(world.admin().get("/v1/sessions?all=true").ok()["sessions"].as_array().unwrap().len(), 28);
    let csv = event.get("/cross-table.csv").text;
    assert!(csv.contains(",buchholz,") && csv.contains("\r\n1,1,Bot 1,4,4,0,0,") && csv.contains(",bye,1,"), "{csv}");
}

#[test]
fn a_bad_tournament_is_refused_with_its_cause_and_makes_no_player() {
    let world = World::in_memory();
    let many = |count: usize, entrant: Value| json!(vec![entrant; count]);
    for (fields, verdict) in [
        (json!({ "clock": null }), "400 wrong_type"),
        (json!({ "rounds": 3 }), "422 rounds_of_round_robin"),
        (json!({ "games_per_pairing": 0 }), "422 out_of_range"),
        (json!({ "starts_in_ms": 0, "entrants": named(&["Ann"]) }), "409 too_few_entrants"),
        (json!({ "entrants": [{ "name": "Ann", "level": 1 }] }), "400 bad_entrant"),
        (json!({ "entrants": [{ "name": "Ann" }, { "player": uuid::Uuid::nil() }] }), "404 no_such_player"),
        (json!({ "entrants": [{ "pair": named(&["Ann", "Bo"]) }] }), "422 pair_without_partners"),
        (json!({ "entrants": named(&["Ann"]), "game": "junqi" }), "422 pair_needed"),
        (json!({ "entrants": many(513, json!({ "name": "Ann" })) }), "422 too_many_entrants"),
        (json!({ "entrants": many(101, json!({ "name": "Ann" })) }), "422 tournament_too_long"),
        (json!({ "entrants": many(33, json!({ "level": 1 })) }), "422 too_many_ai_entrants"),
        (json!({ "openings": [""], "game": "junqi" }), "422 openings_with_secrets"),
        (json!({ "openings": ["j10 k10"], "game": "connect6" }), "422 opening_unplayable"),
    ] {
        assert_eq!(world.app().post("/v1/tournaments", body(fields.clone())).verdict(), verdict, "{fields}");
    }
    let refusal = world.app().post("/v1/tournaments", body(json!({ "openings": ["h8", "h8 h8"] })));
    assert!(refusal.refused(422, "illegal_move").starts_with("opening 2: move 2: h8"));
    (0..16).for_each(|_| _ = Event::create(&world, json!({})));
    let one_more = world.app().post("/v1/tournaments", body(json!({ "entrants": named(&["Ann"]) })));
    assert_eq!(one_more.verdict(), "429 too_many_tournaments");
    assert!(world.feed().iter().all(|event| event["type"] == "tournament.created"));
}

#[test]
fn where_a_key_is_required_an_entrant_can_get_no_help_from_the_server() {
    let server = Server::start(&["--api-key", "teacher"]);
    let event = body(json!({ "entrants": named(&["Ann", "Bo"]), "starts_in_ms": 0 }));
    assert_eq!(server.post("/v1/tournaments", event.clone()).verdict(), "401 api_key_needed");
    let created = server.with("x-api-key", "teacher").post("/v1/tournaments", event).ok();
    let ann = bearing((*server).clone(), &created["tokens"][0]["token"]);
    let challenge = json!({ "game": "gomoku", "to": created["tokens"][1]["player"] });
    for (path, body) in [
        ("/v1/games/gomoku/analysis", json!({})),
        ("/v1/sessions", json!({ "game": "gomoku", "hints": true })),
        ("/v1/seeks", json!({ "game": "gomoku", "ai_after_ms": 0 })),
        ("/v1/challenges", challenge),
    ] {
        assert_eq!(ann.post(path, body).verdict(), "401 api_key_needed", "{path}");
    }
    let game = eventually(|| ann.get("/v1/players/me/sessions").ok()["sessions"][0]["id"].as_str().map(String::from));
    ann.post(&format!("/v1/sessions/{game}/moves"), json!({ "move": "h8" })).ok();
}

#[test]
fn a_tournament_that_nobody_starts_expires() {
    let server = Server::start(&["--abandon-secs", "1"]);
    let [waiting, scheduled] = [json!({}), json!({ "starts_in_ms": DAY_MS })].map(|fields| {
        format!("/v1/tournaments/{}", server.post("/v1/tournaments", body(fields)).ok()["id"].as_str().unwrap())
    });
    eventually(|| (server.get(&waiting).status == 404).then_some(()));
    server.get(&scheduled).ok();
}
