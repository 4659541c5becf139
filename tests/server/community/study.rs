//! What is kept of reviews and puzzles.

use serde_json::{Value, json};

use super::World;
use crate::support::{Client, race};

on_every_store!(only_a_players_first_try_at_a_puzzle_is_rated; a_sessions_review_is_made_once_and_goes_with_it);

fn searches(client: &Client) -> f64 {
    client.metric("ai_search_seconds_count")
}

fn a_sessions_review_is_made_once_and_goes_with_it(mut world: World) {
    let mut body = crate::support::humans("xiangqi", "red black");
    body["moves"] = "h2e2 h9g7 e2e6 g7e6".into();
    let session = world.app().create(body);
    assert_eq!(session.get("red", "/review").verdict(), "409 not_yet_finished");
    session.act("red", "resign").ok();
    let reviews = race(3, |_| session.get("", "/review").ok());
    assert!(reviews.iter().all(|review| *review == reviews[0]) && searches(&session.client) < 12.0);
    assert_eq!(json!([reviews[0]["moves"][2]["label"], reviews[0]["turning_point"]]), json!(["blunder", 3]));

    world.restart();
    let session = session.on(&world.stranger());
    assert_eq!((&session.get("", "/review").ok(), searches(&session.client)), (&reviews[0], 0.0));
    assert_eq!(session.delete("owner").status, 204);
    assert_eq!(session.get("", "/review").status, 404);
    // It would break the key if the row were still there.
    let id = session.created["id"].as_str().unwrap().replace('-', "");
    let quoted = if world.file.is_some() { format!("x'{id}'") } else { format!("'{id}'") };
    world.execute(&format!("INSERT INTO reviews VALUES ({quoted}, '')"));
}

fn only_a_players_first_try_at_a_puzzle_is_rated(world: World) {
    let (ann, route) = (world.player("Ann"), "/v1/games/xiangqi/puzzle/attempt");
    let solution =
        |id: &Value| world.stranger().post(route, json!({ "id": id, "give_up": true })).ok()["solution"].take();
    let solve = |id: &Value| {
        let own: Vec<_> = solution(id).as_array().unwrap().iter().step_by(2).cloned().collect();
        ann.post(route, json!({ "id": id, "moves": own })).ok()
    };
    let first = ann.get("/v1/games/xiangqi/puzzle").ok();
    assert_eq!(first["your_rating"]["rating"], 1500);
    let [solved, again] = [solve(&first["id"]), solve(&first["id"])];
    assert!(solved["status"] == "solved" && solved["your_rating"]["change"].as_i64() > Some(0));
    assert_eq!(json!([again["your_rating"]["change"], again["your_rating"]["games"]]), json!([0, 1]));

    let second = ann.get("/v1/games/xiangqi/puzzle").ok()["id"].take();
    assert_ne!(second, first["id"]);
    let failed = ann.post(route, json!({ "id": second, "give_up": true })).ok();
    assert!(failed["your_rating"]["change"].as_i64() < Some(0) && solve(&second)["your_rating"]["change"] == 0);
    assert_eq!(ann.rating("xiangqi_puzzles")["rating"], failed["your_rating"]["rating"]);
}
