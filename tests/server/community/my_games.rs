use serde_json::{Value, json};

use super::World;
use super::world::{column, session_of};

on_every_store!(the_list_is_filtered_paged_and_private, a_players_socket_hears_of_all_its_games);

fn the_list_is_filtered_paged_and_private(world: World) {
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| world.player(name));
    let named = |name: &str| json!({ "metadata": { "name": name }, "public": name == "over", "clock": { "move_ms": 86_400_000 } });
    bo.act(&world.gomoku([&ann, &bo], named("over")), "resign").ok();
    bo.play(&world.gomoku([&bo, &ann], named("mine")), "h8").ok();
    ann.play(&world.gomoku([&ann, &cy], named("theirs")), "h8").ok();
    ann.create(json!({ "game": "junqi", "metadata": { "name": "setup" } }));
    let seats = json!({ "white": { "type": "human" }, "black": { "type": "open" } });
    ann.create(json!({ "game": "morris", "seats": seats, "metadata": { "name": "waiting" } }));
    ann.act(&ann.create(json!({ "game": "morris", "seats": seats })).path(""), "leave").ok();
    let deleted = ann.create(json!({ "game": "gomoku" }));
    assert_eq!(deleted.on(&world.stranger()).delete("owner").status, 204);

    let names = |page: Value| {
        column(&page["sessions"].as_array().unwrap().iter().map(|row| row["metadata"].clone()).collect(), "name")
    };
    for (query, expected) in [
        ("", "waiting setup theirs mine over"),
        ("game=Gomoku", "theirs mine over"),
        ("status=finished", "over"),
        ("status=unfinished&game=gomoku", "theirs mine"),
        ("status=waiting", "waiting"),
        ("turn=mine", "setup mine"),
        ("turn=theirs", "theirs"),
        ("turn=mine&status=playing&game=gomoku", "mine"),
    ] {
        assert_eq!(names(ann.get(&ann.path(&format!("/sessions?{query}"))).ok()), expected, "{query}");
    }
    let first = world.app().get(&ann.path("/sessions?limit=3")).ok();
    let rest = ann.get(&ann.path(&format!("/sessions?cursor={}", first["next_cursor"].as_str().unwrap()))).ok();
    let row = &rest["sessions"][0];
    assert_eq!(
        json!([
            row["you"],
            row["your_turn"],
            row["to_move"],
            row["ply"],
            row["seats"]["black"]["name"],
            rest["next_cursor"]
        ]),
        json!(["white", true, ["white"], 1, "Bo", null])
    );
    assert!(row["deadline"].as_str() > row["updated_at"].as_str());
    assert_eq!([names(first), names(bo.get(&ann.path("/sessions")).ok())], ["waiting setup theirs", "over"]);

    let export = ann.get("/v1/players/me/export?game=gomoku").ok();
    assert_eq!(
        (&export["player"]["name"], column(&export["sessions"], "format")),
        (&json!("Ann"), "sgf sgf sgf".into())
    );
    assert!(export["sessions"][0]["record"].as_str().unwrap().contains("PW[Cy]"));
}

fn a_players_socket_hears_of_all_its_games(world: World) {
    let [ann, bo] = ["Ann", "Bo"].map(|name| world.player(name));
    let earlier = world.gomoku([&bo, &ann], json!({}));
    // Its news has reached every node by the time that this has.
    let mut witness = ann.inbox();
    let id = bo.post("/v1/challenges", json!({ "to": ann.id, "game": "gomoku", "seat": "black", "rated": true })).ok()
        ["id"]
        .take();
    assert_eq!(witness.next_of("challenge")["challenge"]["from"], bo.id);
    let mut inbox = ann.socket("/v1/players/me");
    let state = inbox.next();
    assert_eq!([column(&state["sessions"], "you"), column(&state["challenges"], "from")], ["white", &bo.id]);

    let game = session_of(&ann.post(&format!("/v1/challenges/{}/accept", id.as_str().unwrap()), json!({})).ok());
    bo.play(&earlier, "h8").ok();
    bo.play(&game, "h8").ok();
    ann.play(&game, "h9").ok();
    bo.act(&game, "resign").ok();
    let heard: Vec<_> = (0..6).map(|_| inbox.next()).collect();
    assert_eq!(column(&json!(heard), "type"), "start challenge turn turn end rating");
    assert_eq!([0, 2, 3, 4].map(|index| session_of(&heard[index])), [&game, &earlier, &game, &game].map(String::clone));
    assert_eq!(
        (&heard[4]["result"]["winners"], &heard[5]["rating"]),
        (&json!(["white"]), &ann.rating("gomoku")["rating"])
    );
    for (command, answer) in [("ping", "pong"), ("resign", "error"), ("sync", "state")] {
        inbox.send(json!({ "type": command }));
        assert_eq!(inbox.next()["type"], answer);
    }
}
