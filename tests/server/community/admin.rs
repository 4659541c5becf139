use serde_json::json;

use super::World;
use super::world::column;
use crate::support::{Socket, eventually, humans};

on_every_store!(
    an_administrator_lists_ends_unlists_and_deletes_games,
    a_new_name_shows_everywhere_and_a_ban_stops_everything,
    a_deleted_players_games_stay_without_it
);

fn an_administrator_lists_ends_unlists_and_deletes_games(world: World) {
    let mut body = humans("gomoku", "black white");
    let private = world.app().create(body.clone());
    body["public"] = true.into();
    let public = world.app().create(body);
    let listed = |query: &str| column(&world.admin().get(&format!("/v1/sessions?{query}")).ok()["sessions"], "status");
    let ended = world
        .admin()
        .post(&private.path("/actions"), json!({ "type": "end", "result": { "winners": ["white"] } }))
        .ok();
    assert_eq!(ended["result"], json!({ "winners": ["white"], "reason": "adjudication" }));
    assert_eq!(
        ["", "all=true", "all=true&status=finished", "all=true&limit=1"].map(listed),
        ["playing", "playing finished", "finished", "playing"]
    );
    let mut socket = public.connect("");
    (0..2).for_each(|_| assert_eq!(world.admin().post(&public.path("/unlist"), json!({})).ok()["public"], false));
    assert_eq!(
        (&socket.next_of("unlisted")["public"], public.event_types()),
        (&json!(false), "created unlisted".into())
    );
    public.play("black", "h8").ok();
    assert_eq!(["", "all=true"].map(listed), ["", "playing finished"]);
    assert_eq!((world.admin().delete(&public.path("")).status, socket.close_code()), (204, 4404));
    assert_eq!(listed("all=true"), "finished");
}

/// Every text that shows `game`, from each node.
fn outlets(world: &World, game: &str, player: &super::Player) -> String {
    let paths =
        [game, &format!("{game}/events"), &format!("{game}/record"), &format!("{game}/board.svg"), "/v1/sessions"];
    let own = ["/v1/events", "/v1/games/gomoku/leaderboard", &player.path("/sessions"), &player.path("/export")];
    let texts = paths.iter().chain(&own).flat_map(|path| [(); 2].map(|()| world.app().get(path).text));
    texts.chain([Socket::connect(&player.address, &format!("{game}/ws")).unwrap().next().to_string()]).collect()
}

fn a_new_name_shows_everywhere_and_a_ban_stops_everything(world: World) {
    let [troll, bo] = ["Rude", "Bo"].map(|name| world.player(name));
    let over = world.gomoku([&troll, &bo], json!({ "public": true, "rated": true }));
    troll.act(&over, "resign").ok();
    assert!(outlets(&world, &over, &bo).contains("Rude"));
    assert_eq!(world.admin().patch(&troll.path(""), json!({ "name": "Mild" })).ok()["name"], "Mild");
    eventually(|| (!outlets(&world, &over, &bo).contains("Rude")).then_some(()));
    assert_eq!(bo.get(&over).ok()["seats"]["black"]["name"], "Mild");

    let live = troll.create(humans("gomoku", "black white")).on(&world.stranger());
    troll.post("/v1/seeks", json!({ "game": "morris" })).ok();
    troll.post("/v1/challenges", json!({ "game": "morris", "to": bo.id })).ok();
    let mut inbox = troll.inbox();
    let ban = |is_banned: bool| world.admin().patch(&troll.path(""), json!({ "banned": is_banned })).ok();
    assert_eq!((&ban(true)["banned"], inbox.close_code()), (&json!(true), 4401));
    assert_eq!(troll.get("/v1/players/me").verdict(), "403 player_banned");
    eventually(|| (live.get("black", "").verdict() == "403 seat_barred").then_some(()));
    assert_eq!(bo.post("/v1/seeks", json!({ "game": "morris" })).ok()["status"], "open");
    assert_eq!(bo.post("/v1/challenges", json!({ "game": "morris", "to": troll.id })).verdict(), "403 player_banned");
    assert_eq!(
        (
            &bo.get("/v1/challenges").ok()["challenges"],
            column(&bo.get("/v1/games/gomoku/leaderboard").ok()["players"], "name")
        ),
        (&json!([]), "Bo".into())
    );
    ban(false);
    eventually(|| (troll.play(&live.path(""), "h8").status == 200).then_some(()));
}

fn a_deleted_players_games_stay_without_it(world: World) {
    let [leaver, bo] = ["Leaver", "Bo"].map(|name| world.player(name));
    let [over, live] = [(); 2].map(|()| world.gomoku([&leaver, &bo], json!({ "public": true, "rated": true })));
    [&over, &live].iter().for_each(|game| _ = leaver.play(game, "h8").ok());
    leaver.act(&over, "resign").ok();
    let (mut view, rating) = (bo.get(&over).ok(), bo.rating("gomoku"));
    assert_eq!(leaver.delete("/v1/players/me").status, 204);
    assert_eq!([leaver.get("/v1/players/me").status, bo.get(&leaver.path("")).status], [401, 404]);
    eventually(|| (!outlets(&world, &over, &bo).contains("Leaver")).then_some(()));
    view["seats"]["black"] = json!({ "type": "human", "name": null });
    assert_eq!((bo.get(&over).ok(), bo.rating("gomoku")), (view, rating));
    assert!(!bo.get("/v1/players/me/export").text.contains(&leaver.id));
    bo.play(&live, "h9").ok();
    world.admin().post(&format!("{live}/actions"), json!({ "type": "end", "result": { "winners": ["white"] } })).ok();
    assert_eq!(column(&bo.get("/v1/games/gomoku/leaderboard").ok()["players"], "games"), "2");
}

#[test]
fn what_is_deleted_is_gone_from_the_files_while_the_server_runs() {
    let world = World::on_sqlite();
    let is_in_files = |text: &str| {
        let files = world.file.as_ref().unwrap().path().parent().unwrap().read_dir().unwrap();
        files.flatten().any(|file| {
            memchr::memmem::find(&std::fs::read(file.path()).unwrap_or_default(), text.as_bytes()).is_some()
        })
    };
    let vouch = |number: usize| {
        let name = format!("{}{number}{}", ["kept", "Doomed"][number % 2], "x".repeat(number * 7 % 50));
        world.signed_in(world.app().post("/v1/players", json!({ "name": name, "external_id": name })))
    };
    let players: Vec<_> = (0..200).map(vouch).collect();
    players[1].post("/v1/players/me/login", json!({ "username": "doomed-login", "password": "long enough" })).ok();
    players[1].play(&world.gomoku([&players[1], &players[0]], json!({ "public": true })), "h8").ok();
    let session = world
        .stranger()
        .create(json!({ "game": "gomoku", "seats": { "black": { "type": "human", "name": "Doomed" } } }));
    assert!(
        is_in_files("Doomed")
            && is_in_files("doomed-login")
            && !is_in_files("long enough")
            && !is_in_files(&players[0].token)
    );
    assert_eq!(session.delete("owner").status, 204);
    players.iter().skip(1).step_by(2).for_each(|player| assert_eq!(player.delete("/v1/players/me").status, 204));
    eventually(|| (!is_in_files("oomed")).then_some(()));
    assert!(is_in_files("kept0"));
}
