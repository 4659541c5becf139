//! Checking and copying the tables above the sessions.

use serde_json::{Value, json};

use super::keys::keys;
use super::{Player, World};
use crate::support::receiver::Receiver;
use crate::support::{Database, qiyuan};

on_every_store!(; a_copy_there_and_back_keeps_everything, damage_is_reported_and_holds_up_no_reader);

fn run(arguments: &[&str]) -> (bool, String) {
    let output = qiyuan().args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Something in every table.
fn populate(world: &World) -> Player {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    ann.post("/v1/players/me/login", json!({ "username": "ann", "password": "long enough" })).ok();
    bo.act(&world.gomoku([&ann, &bo], json!({ "rated": true })), "resign").ok();
    ann.rating("gomoku");
    bo.play(&world.gomoku([&bo, &ann], json!({})), "h8").ok();
    ann.with("idempotency-key", "k").post("/v1/seeks", json!({ "game": "morris" })).ok();
    bo.post("/v1/challenges", json!({ "game": "xiangqi", "to": ann.id })).ok();
    world.app().post("/v1/webhooks", json!({ "url": Receiver::taking_all().url, "types": ["seek.expired"] })).ok();
    ann
}

fn all_that_shows(world: &World, ann: &Player) -> Vec<Value> {
    let own = ["players/me/export", "players/me/sessions?turn=mine", "games/gomoku/leaderboard", "seeks", "challenges"];
    let own = own.map(|path| ann.on(world).get(&format!("/v1/{path}")).ok());
    own.into_iter().chain(["/v1/events", "/v1/webhooks"].map(|path| world.app().get(path).ok())).collect()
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
    assert_eq!(run(&["check", "--database", &last.url]), (true, "no damage in 2 sessions\n".into()));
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
