//! Two Junqi games that differ only in ranks hidden from a viewer must look the same to it, through every outlet.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use serde_json::{Value, json};

use crate::community::World;
use crate::support::receiver::Receiver;
use crate::support::{LAYOUT, Server, Session, eventually, humans};

const SEATS: [&str; 4] = ["south", "east", "north", "west"];
const PLIES: usize = 48;

struct Game {
    moves: Vec<String>,
    /// By seat and slot, for each piece that did anything: whether it fought.
    used: HashMap<(usize, usize), bool>,
    revealed: Value,
}

/// Plays random moves with the same layout all round, and notes what each piece did.
fn random_game(server: &Server, rng: &mut Rng) -> Game {
    let points = server.get("/v1/games/junqi").ok()["geometry"]["points"].as_array().unwrap().clone();
    let home = |point: &Value| {
        Some((
            point["id"].as_str()?.to_string(),
            (SEATS.iter().position(|seat| point["home"] == *seat)?, point["slot"].as_u64()? as usize),
        ))
    };
    let mut pieces: HashMap<_, _> = points.iter().filter_map(home).collect();
    let mut game = Game { moves: Vec::new(), used: HashMap::new(), revealed: Value::Null };
    let state_after = |moves: &[String]| {
        server.post("/v1/games/junqi/position", json!({ "position": ([LAYOUT; 4].join(" ")), "moves": moves })).ok()
    };
    let mut state = state_after(&[]);
    for _ in 0..PLIES {
        let text = state["legal_moves"]
            .as_array()
            .unwrap()
            .split_last()
            .unwrap()
            .1
            .choose(rng)
            .unwrap()
            .as_str()
            .unwrap()
            .to_string();
        game.moves.push(text.clone());
        state = state_after(&game.moves);
        let ((from, to), battle) = (text.split_once('-').unwrap(), state["details"]["battle"].as_str());
        *game.used.entry(pieces[from]).or_default() |= battle.is_some();
        game.used.extend(battle.map(|_| (pieces[to], true)));
        if matches!(battle, None | Some("win")) {
            pieces.insert(to.into(), pieces[from]);
        }
    }
    assert_eq!(state["details"]["eliminated"], json!([]));
    Game { revealed: state["details"]["revealed"].clone(), ..game }
}

/// Shuffles the ranks of `seat` that the game gives no clue to.
fn disguise(game: &Game, seat: usize, rng: &mut Rng) -> String {
    let mut slots: Vec<char> = LAYOUT.chars().filter(|symbol| *symbol != '/').collect();
    let fits = |slot: usize, old: char, new: char| match (game.used.get(&(seat, slot)), new) {
        _ if old == '.' || (old == 'F' && !game.revealed[SEATS[seat]].is_null()) => false,
        (Some(true), _) | (Some(_), 'M' | 'F') => false,
        (Some(false), _) if old == '1' => false,
        (_, 'F') => [26, 28].contains(&slot),
        (_, 'M') => slot >= 20,
        (_, 'B') => slot >= 5,
        _ => true,
    };
    for _ in 0..1_000 {
        let (one, other) = (rng.random_range(0..30), rng.random_range(0..30));
        if fits(one, slots[one], slots[other]) && fits(other, slots[other], slots[one]) {
            slots.swap(one, other);
        }
    }
    itertools::join(slots.chunks(5).map(String::from_iter), "/")
}

fn without_times(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| {
                !["at", "created_at", "updated_at", "timestamp", "time_ms", "next_cursor"].contains(&name.as_str())
            });
            fields.values_mut().for_each(without_times);
        }
        Value::Array(items) => items.iter_mut().for_each(without_times),
        _ => {}
    }
}

fn outlets(session: &Session, viewer: &str) -> Vec<String> {
    let routes = [
        "",
        "?ply=0",
        "/events",
        "/record",
        "/record?format=json",
        "/board.svg",
        "/board.txt",
        "/board.svg?ply=0",
        "/board.txt?side=east",
    ];
    let mut seen: Vec<_> = routes.iter().map(|route| session.get(viewer, route).text).collect();
    seen.push(session.client.get("/v1/sessions?limit=1").text);
    seen.push(session.try_connect(viewer, "legal_moves=true").unwrap().next().to_string());
    let mut resumed = session.try_connect(viewer, "after=0&legal_moves=true").unwrap();
    seen.extend(session.events().iter().map(|_| resumed.next().to_string()));
    for ai in [json!({ "seed": 1, "budget": { "iterations": 60 } }), json!({ "seed": 1, "algorithm": "heuristic" })] {
        seen.push(session.post(viewer, "/analysis", json!({ "ai": ai, "candidates": 200 })).text);
    }
    let stations: Vec<_> = session.view("")["board"].as_object().unwrap().keys().cloned().collect();
    seen.extend(stations.iter().map(|station| session.play(viewer, &format!("{station}-{station}")).text));
    seen
}

/// Everything that `viewer` gets while the game is played with `layouts`.
fn observe(server: &Server, variant: &str, layouts: &[String], moves: &[String], viewer: &str) -> Vec<Value> {
    let mut body = humans("junqi", &SEATS.join(" "));
    (body["variant"], body["public"], body["hints"]) = (variant.into(), true.into(), true.into());
    let session = server.create(body);
    let (mut live, mut seen) = (session.connect(viewer), Vec::new());
    SEATS.iter().zip(layouts).for_each(|(seat, layout)| {
        _ = session.post(seat, "/actions", json!({ "type": "setup", "layout": layout })).ok()
    });
    for (ply, text) in moves.iter().enumerate() {
        seen.extend((ply % 23 == 0).then(|| outlets(&session, viewer)).into_iter().flatten());
        session.play(SEATS[ply % 4], text).ok();
    }
    seen.extend(outlets(&session, viewer));
    for route in ["/board.png?width=300&side=east", "/board.png?width=300&ply=0", "/game.gif?width=200&side=west"] {
        let picture = session.get(viewer, route);
        assert_eq!(picture.status, 200);
        seen.push(picture.text);
    }
    seen.extend((0..4 + moves.len()).map(|_| live.next().to_string()));
    if viewer == "south" {
        let mut body = humans("junqi", "east north west");
        body["seats"]["south"] = json!({ "type": "ai", "level": 2, "seed": 7 });
        (body["variant"], body["position"], body["moves"]) = (variant.into(), layouts.join(" ").into(), moves.into());
        seen.push(server.create(body).await_view(|view| view["ply"] == PLIES + 1)["moves"].to_string());
    }
    let comparable = |text: String| {
        let text = text.replace(session.created["id"].as_str().unwrap(), "");
        let mut value = serde_json::from_str(&text).unwrap_or(text.into());
        without_times(&mut value);
        value
    };
    seen.into_iter().map(comparable).collect()
}

#[test]
fn hidden_ranks_reach_no_outlet() {
    let server = Server::start(&[]);
    let cases = [
        ("hidden", "south", "south"),
        ("hidden", "south", "south"),
        ("partner", "south", "south north"),
        ("hidden", "north", "north"),
        ("partner", "", ""),
        ("hidden", "owner", ""),
    ];
    for (seed, (variant, viewer, visible)) in cases.into_iter().enumerate() {
        let mut rng = Rng::seed_from_u64(seed as u64);
        let game = random_game(&server, &mut rng);
        let usual = [LAYOUT; 4].map(String::from);
        let disguised: Vec<_> = (0..4)
            .map(|seat| if visible.contains(SEATS[seat]) { LAYOUT.into() } else { disguise(&game, seat, &mut rng) })
            .collect();
        assert_ne!(disguised, usual);
        let [one, other] =
            [&usual[..], &disguised].map(|layouts| observe(&server, variant, layouts, &game.moves, viewer));
        itertools::zip_eq(one, other).for_each(|(one, other)| assert_eq!(one, other, "{variant} as {viewer:?}"));
    }
}

/// Everything that an app, its administrator and the player in the south get, each from a server of its own.
fn observe_from_above(layouts: &[String], moves: &[String]) -> [Value; 2] {
    let (world, receiver) = (World::in_memory(), Receiver::taking_all());
    let players = SEATS.map(|seat| world.player(seat));
    world.app().post("/v1/webhooks", json!({ "url": receiver.url })).ok();
    let seats: Value =
        SEATS.iter().zip(&players).map(|(seat, it)| (*seat, json!({ "type": "human", "player": it.id }))).collect();
    let (south, mut inbox) = (&players[0], players[0].inbox());
    let session = world.app().create(json!({ "game": "junqi", "seats": seats, "public": true }));
    let game = session.path("");
    for (player, layout) in players.iter().zip(layouts) {
        player.post(&session.path("/actions"), json!({ "type": "setup", "layout": layout })).ok();
    }
    players.iter().cycle().zip(moves).for_each(|(player, text)| _ = player.play(&game, text).ok());

    let lists = ["/sessions", "/export", "/export?format=json"].map(|rest| south.path(rest));
    let mut apps =
        vec![json!(world.feed()), json!(eventually(|| Some(receiver.taken()).filter(|it| it.len() == 5 + PLIES)))];
    apps.extend(
        lists.iter().chain([&game]).flat_map(|path| [world.app(), world.admin()].map(|key| key.get(path).ok())),
    );
    apps.push(world.admin().get("/v1/sessions?all=true").ok());
    apps.push(world.admin().post(&session.path("/unlist"), json!({})).ok());
    let mut own: Vec<_> = lists.iter().chain([&game]).map(|path| south.get(path).ok()).collect();
    own.extend((0..3 + PLIES / 4).map(|_| inbox.next()));
    own.extend(["/v1/players/me", &game].map(|path| south.socket(path).next()));
    let ids = players.iter().map(|player| &*player.id).chain(session.created["id"].as_str());
    [apps, own].map(|seen| {
        let mut seen = ids.clone().fold(json!(seen).to_string(), |text, id| text.replace(id, "")).parse().unwrap();
        without_times(&mut seen);
        seen
    })
}

#[test]
fn hidden_ranks_reach_no_feed_webhook_list_or_export() {
    let mut rng = Rng::seed_from_u64(9);
    let game = random_game(&Server::start(&[]), &mut rng);
    let (usual, mut disguised) =
        ([LAYOUT; 4].map(String::from), [0, 1, 2, 3].map(|seat| disguise(&game, seat, &mut rng)));
    let ([apps, own], [disguised_apps, disguised_own]) =
        [&usual, &disguised].map(|it| observe_from_above(it, &game.moves)).into();
    assert_eq!(apps, disguised_apps);
    assert_ne!(own, disguised_own, "a player does see its own ranks");
    disguised[0] = LAYOUT.into();
    assert_eq!(own, observe_from_above(&disguised, &game.moves)[1]);
}
