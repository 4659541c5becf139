use itertools::Itertools;
use serde_json::{Value, json};

use super::world::{column, session_of};
use super::{Player, World};
use crate::support::race;

on_every_store!(
    seeks_pair_only_within_their_pool,
    a_crowd_of_seekers_is_seated_once_each,
    partners_queue_together_and_ais_fill_in,
    a_challenge_is_answered_once_or_expires;
    a_game_that_was_agreed_before_a_crash_is_started_after_it
);

fn seek(player: &Player, body: Value) -> String {
    format!("/v1/seeks/{}", player.post("/v1/seeks", body).ok()["id"].as_str().unwrap())
}

fn outcome(player: &Player, path: &str) -> Value {
    player.get(&format!("{path}?wait_ms=50000")).ok()
}

fn seeks_pair_only_within_their_pool(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let outsider = world.signed_in(world.keyed("rival").post("/v1/players", json!({ "name": "Cy" })));
    let wish = json!({ "game": "gomoku", "clock": { "initial_ms": 600_000 }, "rated": true });
    let (replaced, waiting) = (seek(&ann, wish.clone()), seek(&ann, wish.clone()));
    seek(&outsider, wish.clone());
    let others = [("variant", json!("renju")), ("rated", json!(false)), ("clock", json!({ "initial_ms": 600_001 }))];
    for (field, value) in others {
        let mut other = wish.clone();
        other[field] = value;
        seek(&bo, other);
    }
    let brief = seek(&bo, json!({ "game": "morris", "expires_ms": 1 }));
    let dropped = seek(&bo, json!({ "game": "xiangqi" }));
    assert_eq!(bo.delete(&dropped).status, 204);
    assert_eq!(
        column(&json!([outcome(&bo, &brief), outcome(&bo, &dropped), outcome(&ann, &replaced)]), "status"),
        "expired cancelled cancelled"
    );
    assert_eq!(column(&bo.get("/v1/seeks").ok()["seeks"], "status"), "open open open");

    let same = json!({ "game": "GOMOKU", "variant": "freestyle", "clock": { "initial_ms": 600_000, "increment_ms": 0 }, "rated": true });
    let (theirs, ours) = (outcome(&bo, &seek(&bo, same)), outcome(&ann, &waiting));
    assert_eq!((&ours["status"], &ours["session"]), (&json!("matched"), &theirs["session"]));
    let view = ann.get(&session_of(&ours)).ok();
    assert_eq!(
        json!([view["rated"], view["hints"], view["status"], view["clock"]["first_move_ms"]]),
        json!([true, false, "playing", 60_000])
    );
    assert_eq!(ann.delete(&waiting).verdict(), "409 seek_matched");
}

fn a_crowd_of_seekers_is_seated_once_each(world: World) {
    let players: Vec<_> = (0..12).map(|number| world.player(&format!("p{number}"))).collect();
    let games = race(12, |number| outcome(&players[number], &seek(&players[number], json!({ "game": "xiangqi" }))));
    assert_eq!(games.iter().map(session_of).counts().into_values().collect_vec(), [2; 6]);
    for (player, game) in players.iter().zip(games) {
        assert_eq!(column(&player.get("/v1/players/me/sessions").ok()["sessions"], "id"), game["session"]);
    }
}

fn partners_queue_together_and_ais_fill_in(world: World) {
    let players = ["Ann", "Bo", "Cy", "Di"].map(|name| world.player(name));
    let [ann, bo, cy, di] = &players;
    let partners = |game: &Value| {
        let view = ann.get(&session_of(game)).ok();
        let name = |seat: &str| {
            view["seats"][seat]["name"].as_str().map_or(view["seats"][seat]["level"].to_string(), String::from)
        };
        [["south", "north"], ["east", "west"]]
            .map(|team| team.map(name).iter().sorted().join("+"))
            .iter()
            .sorted()
            .join(" ")
    };
    let first = seek(ann, json!({ "game": "junqi", "partner": cy.id }));
    [bo, di].iter().for_each(|player| _ = seek(player, json!({ "game": "junqi" })));
    assert_eq!(ann.get(&first).ok()["status"], "open");
    seek(cy, json!({ "game": "junqi", "partner": ann.id }));
    assert_eq!(partners(&outcome(ann, &first)), "Ann+Cy Bo+Di");

    let second = seek(ann, json!({ "game": "junqi", "partner": bo.id, "ai_after_ms": 300, "rated": true }));
    seek(bo, json!({ "game": "junqi", "partner": ann.id, "ai_after_ms": 0, "rated": true }));
    assert_eq!(partners(&outcome(ann, &second)), "4+4 Ann+Bo");
    assert_eq!(ann.post("/v1/seeks", json!({ "game": "gomoku", "partner": bo.id })).verdict(), "422 no_partners");
}

fn a_challenge_is_answered_once_or_expires(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let challenge = |expires_ms: u32| {
        let body = json!({ "to": bo.id, "game": "xiangqi", "seat": "black", "expires_ms": expires_ms });
        format!("/v1/challenges/{}", ann.post("/v1/challenges", body).ok()["id"].as_str().unwrap())
    };
    let answer = |player: &Player, path: &str, verb: &str| player.post(&format!("{path}/{verb}"), json!({}));
    let mut inbox = ann.inbox();
    let [accepted, declined, cancelled, expired] = [600_000, 600_000, 600_000, 1].map(challenge);
    while inbox.next()["challenge"]["status"] != "expired" {}
    assert_eq!(
        [answer(&ann, &accepted, "accept").verdict(), bo.delete(&accepted).verdict()],
        ["403 not_your_answer"; 2]
    );
    let twice = [bo.clone(), bo.on(&world)];
    let games = race(4, |number| session_of(&answer(&twice[number % 2], &accepted, "accept").ok()));
    assert!(games.iter().all(|game| *game == session_of(&outcome(&ann, &accepted))));
    assert_eq!(ann.get(&games[0]).ok()["you"], "black");
    assert_eq!((answer(&bo, &declined, "decline").status, ann.delete(&cancelled).status), (200, 204));
    for path in [declined, cancelled, expired] {
        assert_eq!(answer(&bo, &path, "accept").verdict(), "409 challenge_closed");
    }
    assert_eq!(bo.get("/v1/challenges").ok()["challenges"], json!([]));
    assert_eq!(column(&bo.get("/v1/players/me/sessions").ok()["sessions"], "you"), "red");
}

fn a_game_that_was_agreed_before_a_crash_is_started_after_it(mut world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let waiting = seek(&ann, json!({ "game": "morris" }));
    let (postgres, sqlite) = (
        "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE ''down''; END' LANGUAGE plpgsql;
         CREATE TRIGGER fail BEFORE INSERT ON sessions EXECUTE FUNCTION fail()",
        "CREATE TRIGGER fail BEFORE INSERT ON sessions BEGIN SELECT RAISE(ABORT, 'down'); END",
    );
    world.execute(if world.file.is_some() { sqlite } else { postgres });
    assert_eq!(bo.post("/v1/seeks", json!({ "game": "morris" })).status, 503);
    world.restart_with(&[], |world| {
        world.execute(if world.file.is_some() { "DROP TRIGGER fail" } else { "DROP TRIGGER fail ON sessions" })
    });
    let (ann, bo) = (ann.on(&world), bo.on(&world));
    let game = crate::support::eventually(|| bo.get("/v1/players/me/sessions").ok()["sessions"].get(0).cloned());
    assert_eq!(outcome(&ann, &waiting)["session"], game["id"]);
}

#[test]
fn distant_ratings_meet_once_the_window_has_widened() {
    let world = World::in_memory();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| world.player(name));
    cy.act(&world.gomoku([&ann, &cy], json!({ "rated": true })), "resign").ok();
    let (rating, wish) = (ann.rating("gomoku")["rating"].take(), json!({ "game": "gomoku" }));
    seek(&ann, wish.clone());
    let found = outcome(&bo, &seek(&bo, wish));
    let began = bo.get(&session_of(&found)).ok()["created_at"].take();
    let time = |value: &Value| value.as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond();
    let asked = world.feed().into_iter().find(|event| event["type"] == "seek.open").unwrap();
    assert!(time(&began) - time(&asked["timestamp"]) >= (rating.as_i64().unwrap() - 1_600) * 20, "{rating}");
}
