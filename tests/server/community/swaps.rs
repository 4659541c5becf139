//! Players who exchange seats under an opening rule.

use serde_json::json;

use super::World;
use super::world::session_of;
use crate::support::{Socket, eventually};

on_every_store!(sockets_lists_and_ratings_follow_the_player, a_tournament_credits_the_player_and_not_the_colour);

fn sockets_lists_and_ratings_follow_the_player(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let game = world.gomoku([&ann, &bo], json!({ "rated": true, "options": { "opening": "swap2" } }));
    let route = format!("{game}/ws?legal_moves=true&token={}", ann.token);
    let (mut socket, mut inbox) = (Socket::connect(&ann.address, &route).unwrap(), ann.inbox());
    socket.next_of("state");
    ann.play(&game, "h8 h9 j10").ok();
    assert_eq!(json!(bo.play(&game, "swap").ok()["you"]), "black");
    let swap = std::iter::repeat_with(|| socket.next_of("move")).nth(3).unwrap();
    assert_eq!(
        json!([swap["you"], swap["seats"]["white"]["name"], swap["legal_moves"][0]]),
        json!(["white", "Ann", "a1"])
    );
    assert!(std::iter::repeat_with(|| inbox.next_of("turn")).take(2).any(|notice| notice["seat"] == "white"));
    assert_eq!(ann.get(&game).ok()["connected"], json!(["white"]));
    assert_eq!(ann.get("/v1/players/me/sessions?turn=mine").ok()["sessions"][0]["you"], "white");
    socket.send(json!({ "type": "move", "move": "a1" }));
    socket.next_of("ack");
    assert_eq!(bo.act(&game, "resign").ok()["result"]["winners"], json!(["white"]));
    assert!(ann.rating("gomoku")["rating"].as_i64() > bo.rating("gomoku")["rating"].as_i64());
}

fn a_tournament_credits_the_player_and_not_the_colour(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let event = json!({
        "game": "gomoku", "options": { "opening": "swap" }, "format": "round_robin", "clock": { "move_ms": 600_000 },
        "games_per_pairing": 1, "entrants": [{ "player": ann.id }, { "player": bo.id }], "starts_in_ms": 0
    });
    let games =
        format!("/v1/tournaments/{}/games", world.app().post("/v1/tournaments", event).ok()["id"].as_str().unwrap());
    let first_with =
        |field| eventually(|| Some(world.app().get(&games).ok()["games"][0].take()).filter(|it| !it[field].is_null()));
    let game = session_of(&first_with("session"));
    let is_anns = eventually(|| ann.get(&game).json()["you"].as_str().map(|seat| seat == "black"));
    let [opener, chooser] = if is_anns { [&ann, &bo] } else { [&bo, &ann] };
    opener.play(&game, "h8 h9 j10").ok();
    chooser.play(&game, "swap").ok();
    chooser.act(&game, "resign").ok();
    assert_eq!(first_with("result")["result"], "first");
}
