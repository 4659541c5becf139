use serde_json::json;

use super::World;
use super::world::column;
use crate::support::{Server, humans, race};

on_every_store!(
    a_players_token_makes_joins_and_plays_its_seats,
    a_password_signs_in_elsewhere_and_each_token_can_be_revoked,
    an_app_vouches_for_each_user_with_one_player
);

fn a_players_token_makes_joins_and_plays_its_seats(world: World) {
    let [ann, bo, cy] = ["Ann", "\u{202e} 波 ", "Cy"].map(|name| world.player(name));
    let seats = json!({ "black": { "type": "open" }, "white": { "type": "human", "name": "Other" } });
    let created = ann.create(json!({ "game": "gomoku", "seats": seats, "public": true }));
    let (game, join) = (created.path(""), created.path("/join"));
    assert_eq!(created.created["seats"]["white"], json!({ "type": "human", "name": "Ann", "player": ann.id }));
    let mut watcher = ann.socket(&game);
    assert_eq!(ann.post(&join, json!({})).verdict(), "409 already_seated");
    assert_eq!(bo.post(&join, json!({})).ok()["you"], "black");
    assert_eq!(watcher.next_of("joined")["seats"]["black"]["name"], "波");
    assert_eq!(
        [ann.play(&game, "h8").verdict(), cy.play(&game, "h8").verdict()],
        ["409 not_your_turn", "403 player_not_seated"]
    );
    bo.play(&game, "h8").ok();
    watcher.send(json!({ "type": "move", "move": "h9" }));
    assert_eq!(watcher.next_of("ack")["seq"], 4);
    assert_eq!(created.on(&world.stranger()).view("white")["you"], "white", "its seat's own token works too");
    assert!(cy.get(&created.path("/record")).text.contains("PB[波]"));
    assert_eq!(cy.get("/v1/sessions").ok()["sessions"][0]["seats"]["white"]["name"], "Ann");
    assert_eq!(world.stranger().get("/v1/sessions").ok()["sessions"], json!([]));
    bo.act(&game, "resign").ok();
    ann.act(&game, "rematch").ok();
    let next = format!("/v1/sessions/{}", bo.act(&game, "rematch").ok()["next_session"].as_str().unwrap());
    assert_eq!(ann.play(&next, "h8").ok()["seats"]["white"]["name"], "波");
}

fn a_password_signs_in_elsewhere_and_each_token_can_be_revoked(world: World) {
    let (ann, bo, door) = (world.player("Ann"), world.player("Bo"), world.keyed("door"));
    let login = json!({ "username": "Ann", "password": "cafe\u{301} au lait" });
    assert_eq!(ann.post("/v1/players/me/login", login.clone()).ok()["username"], "ann");
    assert_eq!(bo.post("/v1/players/me/login", login.clone()).verdict(), "409 username_taken");
    assert_eq!(bo.get(&ann.path("")).ok().get("username"), None);
    for (username, password) in [("ann", "wrong"), ("nobody", "café au lait"), ("", "")] {
        assert_eq!(
            door.post("/v1/tokens", json!({ "username": username, "password": password })).verdict(),
            "401 wrong_password"
        );
    }
    assert_eq!(world.keyed("rival").post("/v1/tokens", login).verdict(), "401 wrong_password");
    let sign_in =
        |password: &str| world.keyed("door").post("/v1/tokens", json!({ "username": " ＡNN", "password": password }));
    let [phone, tablet] = [(); 2].map(|()| world.signed_in(sign_in("café au lait")));
    assert_eq!(
        (&phone.id, column(&ann.get("/v1/players/me/tokens").ok()["tokens"], "current")),
        (&ann.id, "false false true".into())
    );

    let game = world.gomoku([&ann, &bo], json!({}));
    let mut sockets = [phone.inbox(), phone.socket(&game)];
    assert_eq!(phone.at(&world.stranger()).delete("/v1/players/me/tokens/current").status, 204);
    assert_eq!(sockets.each_mut().map(|socket| socket.close_code()), [4401; 2]);
    assert_eq!(
        [phone.play(&game, "h8").verdict(), tablet.play(&game, "h8").verdict()],
        ["401 unknown_player_token", "200"]
    );

    let mut change = json!({ "username": "ann", "password": "something else" });
    assert_eq!(ann.post("/v1/players/me/login", change.clone()).verdict(), "403 current_password_needed");
    change["current_password"] = "café au lait".into();
    ann.post("/v1/players/me/login", change).ok();
    assert_eq!([&ann, &tablet].map(|player| player.get("/v1/players/me").status), [200, 401]);
    assert_eq!([sign_in("café au lait").status, sign_in("something else").status], [401, 201]);
    assert_eq!(world.app().delete(&ann.path("/tokens")).status, 204);
    assert_eq!(ann.get("/v1/players/me").status, 401);
}

fn an_app_vouches_for_each_user_with_one_player(world: World) {
    let (apps, body) = ([world.app(), world.app()], json!({ "name": "Ann", "external_id": "user 7" }));
    let mut replies = race(6, |number| apps[number % 2].post("/v1/players", body.clone()));
    replies.sort_by_key(|reply| reply.status);
    assert_eq!(replies.iter().map(|reply| reply.status).collect::<Vec<_>>(), [200, 200, 200, 200, 200, 201]);
    let players: Vec<_> = replies.into_iter().map(|reply| world.signed_in(reply)).collect();
    assert!(players.iter().all(|player| player.get("/v1/players/me").ok()["id"] == players[0].id));
    assert_ne!(world.keyed("rival").post("/v1/players", body.clone()).ok()["id"], players[0].id);
    assert_eq!(world.keyed("door").post("/v1/players", body).verdict(), "403 scope_needed");
}

#[test]
fn guesses_at_a_password_are_throttled() {
    let server = Server::start(&[]);
    let guess = |username: &str| server.post("/v1/tokens", json!({ "username": username, "password": "a guess" }));
    let replies = race(20, |_| guess("ann"));
    let throttled = replies.iter().find(|reply| reply.status == 429).unwrap();
    assert_eq!(
        (throttled.verdict(), throttled.headers["retry-after"].to_str().unwrap()),
        ("429 too_many_tries".into(), "6")
    );
    assert_eq!(guess("bo").status, 401);
}

#[test]
fn a_server_with_no_set_up_has_players_who_can_join_anonymous_games() {
    let world = World::in_memory();
    let ann = world.signed_in(world.stranger().post("/v1/players", json!({ "name": "Ann" })));
    let mut body = humans("gomoku", "black");
    body["seats"]["white"] = json!({ "type": "open" });
    let session = world.stranger().create(body);
    ann.post(&session.path("/join"), json!({})).ok();
    assert_eq!(session.play("black", "h8").ok()["seats"]["white"]["name"], "Ann");
    assert_eq!(column(&ann.get("/v1/players/me/sessions?turn=mine").ok()["sessions"], "ply"), "1");
}

#[test]
fn bad_names_and_logins_are_refused_by_their_cause() {
    let world = World::in_memory();
    for name in ["", " \u{feff}", "a\nb", "a\0", &"名".repeat(65)] {
        assert_eq!(world.app().post("/v1/players", json!({ "name": name })).verdict(), "422 bad_text", "{name:?}");
    }
    let ann = world.player("'; <b>Ann</b> \"");
    assert_eq!(ann.get("/v1/players/me").ok()["name"], "'; <b>Ann</b> \"");
    for (username, password, verdict) in
        [("a b", "long enough", "422 bad_username"), ("ann", "short", "422 bad_password")]
    {
        assert_eq!(
            ann.post("/v1/players/me/login", json!({ "username": username, "password": password })).verdict(),
            verdict
        );
    }
}
