//! Checking, copying and migrating the tables above the sessions.

use serde_json::{Value, json};

use super::keys::keys;
use super::{Player, World};
use crate::support::postgres::{new_database, query};
use crate::support::receiver::Receiver;
use crate::support::{Database, Server, Session, eventually, qiyuan};

on_every_store!(;
    a_copy_there_and_back_keeps_everything,
    damage_is_reported_and_holds_up_no_reader,
    the_second_format_opens_whole,
    the_second_formats_tournaments_and_reviews_open_whole
);

fn run(arguments: &[&str]) -> (bool, String) {
    let output = qiyuan().args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Something in every table.
fn populate(world: &World) -> Player {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    ann.post("/v1/players/me/login", json!({ "username": "ann", "password": "long enough" })).ok();
    let finished = bo.act(&world.gomoku([&ann, &bo], json!({ "rated": true })), "resign").ok();
    ann.get(&format!("/v1/sessions/{}/review", finished["id"].as_str().unwrap())).ok();
    let puzzle = ann.get("/v1/games/morris/puzzle").ok();
    ann.post("/v1/games/morris/puzzle/attempt", json!({ "id": puzzle["id"], "give_up": true })).ok();
    ann.rating("gomoku");
    bo.play(&world.gomoku([&bo, &ann], json!({})), "h8").ok();
    ann.with("idempotency-key", "k").post("/v1/seeks", json!({ "game": "morris" })).ok();
    bo.post("/v1/challenges", json!({ "game": "xiangqi", "to": ann.id })).ok();
    let (entrants, clock) = (json!([{ "name": "Cy" }, { "name": "Di" }]), json!({ "move_ms": 86_400_000 }));
    let event = json!({ "game": "morris", "format": "swiss", "clock": clock, "entrants": entrants, "starts_in_ms": 0 });
    let id = world.app().post("/v1/tournaments", event).ok()["id"].take();
    let tournament = format!("/v1/tournaments/{}", id.as_str().unwrap());
    world.admin().delete(&format!("{tournament}/entrants/1")).ok();
    eventually(|| (world.app().get(&tournament).ok()["status"] == "finished").then_some(()));
    world.app().post("/v1/webhooks", json!({ "url": Receiver::taking_all().url, "types": ["seek.expired"] })).ok();
    ann
}

fn all_that_shows(world: &World, ann: &Player) -> Vec<Value> {
    let own = ["players/me/export", "players/me/sessions?turn=mine", "games/gomoku/leaderboard", "seeks", "challenges"];
    let own = own.map(|path| ann.on(world).get(&format!("/v1/{path}")).ok());
    let id = world.admin().get("/v1/tournaments?all=true").ok()["tournaments"][0]["id"].take();
    let tournament = format!("/v1/tournaments/{}", id.as_str().unwrap());
    own.into_iter().chain(["/v1/events", "/v1/webhooks", &tournament].map(|path| world.app().get(path).ok())).collect()
}

fn a_copy_there_and_back_keeps_everything(mut world: World) {
    let (ann, key, file) = (populate(&world), keys(&world.url, "create club").unwrap(), Database::new());
    let before = all_that_shows(&world, &ann);
    let last = if world.file.is_some() { World::on_sqlite } else { World::on_postgres };
    let mut last = last();
    world.restart_with(&[], |world| {
        (0..2).for_each(|_| assert!(run(&["copy", "--from", &world.url, "--to", &file.url()]).0))
    });
    last.restart_with(&[], |last| assert!(run(&["copy", "--from", &file.url(), "--to", &last.url]).0));
    assert_eq!(all_that_shows(&last, &ann), before);
    assert_eq!(run(&["check", "--database", &last.url]), (true, "no damage in 3 sessions\n".into()));
    last.keyed(&key).get("/v1/events").ok();
    let ann =
        last.signed_in(last.keyed("door").post("/v1/tokens", json!({ "username": "ann", "password": "long enough" })));
    ann.act(&last.gomoku([&ann, &last.player("Cy")], json!({ "rated": true })), "resign").ok();
    assert_eq!(ann.rating("gomoku")["games"], 2);
    last.restart_with(&[], |last| {
        let (is_done, report) = run(&["copy", "--from", &file.url(), "--to", &last.url]);
        assert!(!is_done && report.contains("cannot be merged"), "{report}");
    });
}

fn damage_is_reported_and_holds_up_no_reader(mut world: World) {
    let (ann, saved) = (populate(&world), Database::new());
    let count = world.feed().len();
    world.restart_with(&[], |world| {
        world.execute("UPDATE feed SET body = '{' WHERE number = 2; UPDATE seeks SET body = '1'");
        let (is_sound, report) = run(&["check", "--database", &world.url]);
        assert!(!is_sound && report.contains("table feed") && report.contains("table seeks"), "{report}");
        let (is_whole, report) = run(&["copy", "--from", &world.url, "--to", &saved.url()]);
        assert!(!is_whole && report.contains("were left out"), "{report}");
    });
    assert!(run(&["check", "--database", &saved.url()]).0);
    assert_eq!((world.feed().len(), &ann.on(&world).get("/v1/seeks").ok()["seeks"]), (count - 1, &json!([])));
}

/// Later releases may add fields.
fn holds(found: &Value, stored: &Value) -> bool {
    match (found, stored) {
        (Value::Object(found), Value::Object(stored)) => {
            stored.iter().all(|(name, value)| found.get(name).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(found), Value::Array(stored)) => {
            found.len() == stored.len() && found.iter().zip(stored).all(|(found, stored)| holds(found, stored))
        }
        _ => found == stored,
    }
}

/// Serves a fixture's database, and repeats the reads that were saved with it. Never regenerate a fixture.
fn open_fixture(world: &mut World, database: &[u8], fixture: &Value) -> Database {
    let file = Database::new();
    std::fs::write(file.path(), database).unwrap();
    // A rating's deviation is shown grown by its idle time, so the saved reads hold only if there has been none.
    let just_played = "UPDATE ratings SET played_at = 1000 * unixepoch()";
    rusqlite::Connection::open(file.path()).unwrap().execute(just_played, []).unwrap();
    let flags = ["--abandon-secs", "4000000000"];
    // On SQLite the file itself is served; PostgreSQL gets a copy.
    let copy = |world: &World| assert!(run(&["copy", "--from", &file.url(), "--to", &world.url]).0);
    if world.file.is_some() {
        world.url = file.url();
        world.restart_with(&flags, |_| {});
    } else {
        world.restart_with(&flags, copy);
    }
    for read in fixture["reads"].as_array().unwrap() {
        let token = read["token"].as_str().map(|token| ("authorization", format!("Bearer {token}")));
        let (header, value) = token.unwrap_or_else(|| ("x-api-key", read["key"].as_str().unwrap().into()));
        let reply = world.stranger().with(header, &value).get(read["path"].as_str().unwrap()).ok();
        assert!(holds(&reply, &read["reply"]), "{read}\n{reply}");
    }
    file
}

/// With the next fixture, it has a row in every table, and every field that events have gained since the first format.
fn the_second_format_opens_whole(mut world: World) {
    let fixture: Value = include_str!("../../fixtures/v2.json").parse().unwrap();
    let _file = open_fixture(&mut world, include_bytes!("../../fixtures/v2.sqlite"), &fixture);
    let [key, revoked] = ["key", "revoked_key"].map(|name| world.keyed(fixture[name].as_str().unwrap()));
    assert_eq!(revoked.get("/v1/events").verdict(), "401 unknown_key");
    key.post("/v1/tokens", json!({ "username": "ann", "password": "long enough" })).ok();
    let unstarted = format!("/v1/sessions/{}", fixture["unstarted"].as_str().unwrap());
    eventually(|| (key.get(&unstarted).status == 200).then_some(()));
    assert!(run(&["check", "--database", &world.url]).0);
}

fn the_second_formats_tournaments_and_reviews_open_whole(mut world: World) {
    let fixture: Value = include_str!("../../fixtures/v2-tournaments.json").parse().unwrap();
    let _file = open_fixture(&mut world, include_bytes!("../../fixtures/v2-tournaments.sqlite"), &fixture);
    let key = world.keyed(fixture["key"].as_str().unwrap());
    let running = format!("/v1/tournaments/{}", fixture["running"].as_str().unwrap());
    // Its games may have run out of time by now, and then it has ended without this.
    key.delete(&format!("{running}/entrants/1"));
    eventually(|| (key.get(&running).ok()["status"] == "finished").then_some(()));
    assert_eq!(key.get(&format!("{running}/games")).ok()["games"].as_array().unwrap().len(), 2);
    assert!(run(&["check", "--database", &world.url]).0);
}

#[test]
#[ignore = "needs QIYUAN_TEST_POSTGRES"]
fn the_first_releases_tables_are_migrated_in_postgresql() {
    let (url, file) = (new_database(), Database::new());
    std::fs::write(file.path(), include_bytes!("../../fixtures/v1.sqlite")).unwrap();
    let as_postgres = "
        SELECT group_concat(statement, ';') FROM (
            SELECT format('INSERT INTO sessions VALUES (%Q, DEFAULT, %d, %d, NULL, %Q, %d = 1, %Q, %s, %Q)',
                hex(id), seq, updated_at, game, public, status, quote(ended_at), summary) AS statement FROM sessions
            UNION ALL SELECT format('INSERT INTO events VALUES (%Q, %d, %Q)', hex(id), events.seq, body)
                FROM events JOIN sessions ON number = session)";
    let rows: String =
        rusqlite::Connection::open(file.path()).unwrap().query_one(as_postgres, [], |row| row.get(0)).unwrap();
    let version =
        "CREATE TABLE qiyuan_migrations (version bigint PRIMARY KEY); INSERT INTO qiyuan_migrations VALUES (1)";
    query(&url, &format!("{} {version}; {rows}", include_str!("../../../migrations/postgres/001_sessions.sql")));
    let server = Server::start(&["--database", &url, "--abandon-secs", "4000000000"]);
    for stored in include_str!("../../fixtures/v1.json").parse::<Value>().unwrap().as_array().unwrap() {
        let session = Session { client: server.clone(), created: stored["created"].clone() };
        assert!(holds(&session.view(stored["view"]["you"].as_str().unwrap()), &stored["view"]), "{stored}");
    }
    assert_eq!(server.get("/v1/sessions").ok()["sessions"].as_array().unwrap().len(), 7);
    server.post("/v1/players", json!({ "name": "Ann" })).ok();
}
