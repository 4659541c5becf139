use serde_json::{Value, json};

use crate::support::{LAYOUT, Server, humans, qiyuan};

fn hung_cannon() -> Value {
    json!({ "moves": "h2e2 h9g7 e2e6 g7e6" })
}

#[test]
fn a_review_comes_plain_after_its_progress_or_as_a_record() {
    let server = Server::start(&[]);
    let review = |query: &str| server.post(&format!("/v1/games/xiangqi/review?{query}"), hung_cannon());
    let plain = review("notation=chinese").ok();
    assert_eq!(json!([plain["moves"][2]["label"], plain["moves"][2]["notated_move"]]), json!(["blunder", "炮五进四"]));

    let lines: Vec<Value> =
        review("progress=true&notation=chinese").text.lines().map(|it| it.parse().unwrap()).collect();
    let (last, earlier) = lines.split_last().unwrap();
    assert_eq!((&last["type"], &last["review"]["moves"]), (&json!("review"), &plain["moves"]));
    assert!(!earlier.is_empty() && earlier.iter().all(|line| line["total"] == 4));
    assert!(earlier.is_sorted_by_key(|line| line["done"].as_u64()));

    let file = server.with("accept-language", "zh").post("/v1/games/xiangqi/review?format=pgn", hung_cannon()).text;
    let tree = server.send("POST", "/v1/games/xiangqi/records", &[], file.as_bytes()).ok()["records"][0]["tree"].take();
    assert_eq!(json!([tree[0]["notes"][0]["marks"], tree[1]["moves"]]), json!([["??"], plain["moves"][2]["line"]]));
    assert!(tree[0]["notes"][0]["comment"].as_str().unwrap().starts_with("败着"));

    assert_eq!(review("progress=true&format=pgn").verdict(), "422 progress_with_format");
    assert_eq!(
        server.post("/v1/games/xiangqi/review?progress=true", json!({ "effort": 11 })).verdict(),
        "422 out_of_range"
    );
    assert_eq!(server.post("/v1/games/xiangqi/review", json!({})).ok()["moves"], json!([]));
    let endless = json!({ "moves": "h0g2 h9g7 g2h0 g7h9 ".repeat(501) });
    assert_eq!(server.post("/v1/games/xiangqi/review", endless).verdict(), "422 review_too_long");
}

#[test]
fn a_mistake_from_a_review_can_be_tried_again() {
    let server = Server::start(&[]);
    let review = server.post("/v1/games/xiangqi/review", hung_cannon()).ok();
    let (setup, best) = (&review["puzzles"][0]["setup"], &review["moves"][2]["best"]);
    let attempt = |mut body: Value| {
        body["setup"] = setup.clone();
        let reply = server.post("/v1/games/xiangqi/puzzle/attempt", body).ok();
        json!([reply["status"], reply["solution"]])
    };
    assert_eq!(attempt(json!({})), json!(["continue", null]));
    assert_eq!(attempt(json!({ "moves": ["e2e6"] })), json!(["wrong", null]));
    assert_eq!(attempt(json!({ "moves": [best] })), json!(["solved", [best]]));
    assert_eq!(attempt(json!({ "give_up": true })), json!(["wrong", [best]]));
}

#[test]
fn a_game_in_play_is_reviewed_only_for_a_seat_with_hints_and_no_secrets() {
    let server = Server::start(&[]);
    let with_hints = server.create(json!({ "game": "gomoku", "moves": "h8 h9" }));
    assert_eq!([with_hints.get("black", "/review").status, with_hints.get("", "/review").status], [200, 401]);
    assert_eq!(server.create(humans("gomoku", "black white")).get("black", "/review?progress=true").status, 409);

    let junqi = server.create(json!({ "game": "junqi" }));
    junqi.post("south", "/actions", json!({ "type": "setup", "layout": LAYOUT })).ok();
    junqi.play("south", "pass").ok();
    assert_eq!(junqi.get("south", "/review").status, 409);
    junqi.post("owner", "/actions", json!({ "type": "end", "result": { "winners": [] } })).ok();
    assert_eq!(junqi.get("", "/review").ok()["accuracy"].as_object().unwrap().len(), 4);
}

#[test]
fn a_review_counts_against_its_keys_budget() {
    let database = crate::support::Database::new();
    let create =
        ["keys", "--database", &database.url(), "create", "shop", "--scopes", "analysis", "--daily-ai-ms", "5"];
    let key = String::from_utf8(qiyuan().args(create).output().unwrap().stdout).unwrap();
    let server = Server::start(&["--database", &database.url()]);
    let review = || server.with("x-api-key", key.trim()).post("/v1/games/xiangqi/review", hung_cannon()).verdict();
    assert_eq!([review(), review()], ["200", "429 ai_budget_spent"]);
}

#[test]
fn puzzles_are_drawn_as_asked_and_keep_their_solutions() {
    let server = Server::start(&[]);
    for game in ["xiangqi", "gomoku", "connect6", "morris"] {
        let draw = |query: &str| server.get(&format!("/v1/games/{game}/puzzle?{query}"));
        assert_eq!(draw("daily=true").ok(), draw("daily=true").ok());
        ["easy", "medium", "hard"]
            .iter()
            .for_each(|it| assert_eq!(draw(&format!("difficulty={it}")).ok()["difficulty"], *it));
        let puzzle = draw("theme=MATE_IN_3").ok();
        assert!(puzzle["themes"].as_array().unwrap().contains(&json!("mate_in_3")) && puzzle.get("line").is_none());
        assert_eq!(server.get(&format!("/v1/games/{game}/puzzles/{}", puzzle["id"].as_str().unwrap())).ok(), puzzle);

        let attempt = |body: Value| server.post(&format!("/v1/games/{game}/puzzle/attempt"), body).ok();
        let line = attempt(json!({ "id": puzzle["id"], "give_up": true }))["solution"].take();
        let own: Vec<_> = line.as_array().unwrap().iter().step_by(2).collect();
        for turns in 1..=own.len() {
            let reply = attempt(json!({ "id": puzzle["id"], "moves": own[..turns] }));
            let expected = if turns < own.len() { json!(["continue", null]) } else { json!(["solved", line]) };
            assert_eq!(
                (json!([reply["status"], reply["solution"]]), &reply["reply"]),
                (expected, &line[2 * turns - 1])
            );
        }
        assert_eq!(draw("theme=fork").verdict(), "422 unknown_in_game");
    }
    assert_eq!(server.get("/v1/games/junqi/puzzle").verdict(), "404 hidden_pieces");
    assert_eq!(server.get("/v1/games/gomoku/puzzles/0").verdict(), "404 no_such_puzzle");
    assert_eq!(server.post("/v1/games/gomoku/puzzle/attempt", json!({})).verdict(), "400 puzzle_or_setup");
}

#[test]
fn the_explorer_has_the_master_games_unless_an_operator_brings_others() {
    let explore = |server: &Server, game: &str, moves: &str| {
        server.post(&format!("/v1/games/{game}/explorer"), json!({ "moves": moves })).ok()
    };
    let start = explore(&Server::start(&[]), "xiangqi", "");
    assert_eq!(
        json!([start["games"], start["moves"][0]["move"], start["moves"][0]["opening"]["zh"]]),
        json!([26_366, "h2e2", "中炮"])
    );
    assert!(start["source"].as_str().unwrap().contains("CC BY 4.0"));

    let folder = tempfile::tempdir().unwrap();
    let [games, out] = ["club.txt", "club.explorer"].map(|name| folder.path().join(name).to_str().unwrap().to_string());
    std::fs::write(&games, "1. h8 i9 1-0\n\n1. h8 g7 0-1\n\n1. h8 h9 *\n").unwrap();
    assert!(qiyuan().args(["explorer", "--game", "gomoku", &games, "--out", &out]).output().unwrap().status.success());
    let own = explore(&Server::start(&["--explorer", &out]), "gomoku", "h8");
    assert_eq!(
        json!([own["games"], own["moves"][0]["move"], own["moves"][0]["wins"]]),
        json!([3, "i9", { "black": 1, "white": 1 }])
    );
    let refused = qiyuan().args(["serve", "--explorer", &games]).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not a file that `qiyuan explorer` wrote"));
}
