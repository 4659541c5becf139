use serde_json::{Value, json};

use crate::{QIYUAN, run};

const RANDOM: &str = r#"{"algorithm": "random"}"#;
const QUICK: &str = r#"{"budget": {"nodes": 1000}, "seed": 1}"#;

fn arena(game: &str, players: [&str; 2], flags: &[&str]) -> Result<Value, String> {
    run(&[&["arena", "--game", game], &players[..], flags].concat())
}

#[test]
fn our_engine_plays_whole_games_over_every_protocol() {
    for (game, protocol) in
        [("xiangqi", "uci"), ("xiangqi", "ucci"), ("morris", "uci"), ("gomoku", "gomocup"), ("connect6", "cloudict")]
    {
        let engine =
            json!({ "command": format!("'{QIYUAN}' engine --game {game} --ai '{QUICK}'"), "protocol": protocol });
        let report = arena(game, [&engine.to_string(), RANDOM], &["--games", "2", "--time-ms", "5000"]).unwrap();
        assert_eq!(
            (&report["with_forfeits"]["wins"], &report["players"][0]["forfeits"]),
            (&json!(2), &json!({})),
            "{report}"
        );
    }
}

#[test]
fn each_opening_is_played_with_both_colours_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let [openings, out] = ["openings", "games.json"].map(|name| folder.path().join(name).display().to_string());
    let lines = "# two for Renju\nh8 a1\n\n{\"variant\": \"standard\", \"moves\": [\"b2\"]}\n{\"moves\": [\"c3\"], \"id\": 7}\n";
    std::fs::write(&openings, lines).unwrap();
    let flags = ["--variant", "renju", "--games", "4", "--openings", &openings, "--out", &out];
    assert_eq!(arena("gomoku", [QUICK, RANDOM], &flags).unwrap()["result"]["score"], 1.0);
    let games: Vec<Value> = serde_json::from_slice(&std::fs::read(&out).unwrap()).unwrap();
    let starts: Vec<_> =
        games.iter().map(|game| json!([game["setup"]["moves"][0], game["result"]["winners"][0]])).collect();
    assert_eq!(json!(starts), json!([["h8", "black"], ["h8", "white"], ["c3", "black"], ["c3", "white"]]));
    assert!(arena("gomoku", [QUICK, RANDOM], &flags).unwrap_err().contains("exists"));
}

#[test]
fn teams_play_junqi() {
    let report = arena("junqi", [r#"{"algorithm": "heuristic"}"#, RANDOM], &["--games", "2", "--jobs", "2"]).unwrap();
    assert_eq!(report["games"], 2);
    assert!(report["players"].as_array().unwrap().iter().all(|player| player["forfeits"] == json!({})));
}

#[test]
fn a_scripted_beginner_plays_every_game_and_loses_to_a_search() {
    for game in ["xiangqi", "gomoku", "connect6", "morris", "junqi"] {
        let report =
            arena(game, [r#"{"level": 3, "seed": 1}"#, r#"{"script": "beginner"}"#], &["--games", "4"]).unwrap();
        assert!(
            report["result"]["score"].as_f64() > Some(0.5) && report["players"][1]["forfeits"] == json!({}),
            "{report}"
        );
    }
}

#[test]
fn a_sequential_test_stops_once_it_is_sure() {
    let report = arena("gomoku", [RANDOM, QUICK], &["--games", "500", "--sprt", "-50,50", "--jobs", "2"]).unwrap();
    assert!(report["sprt"]["verdict"] == "low" && report["games"].as_u64() < Some(30), "{report}");
}

#[cfg(unix)]
#[test]
fn a_crash_a_hang_and_an_illegal_move_forfeit_and_are_counted_apart() {
    for (on_go, fault) in [("exit", "crash"), (":", "hang"), ("echo bestmove a0a9", "illegal_move")] {
        let script = format!(
            "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done"
        );
        let report =
            arena("xiangqi", [RANDOM, &format!("sh -c '{script}'")], &["--games", "2", "--grace-ms", "900"]).unwrap();
        assert_eq!(report["players"][1]["forfeits"], json!({ fault: 2 }));
        assert_eq!((&report["result"]["wins"], &report["with_forfeits"]["wins"]), (&json!(0), &json!(2)));
    }
}

#[test]
fn a_match_that_cannot_start_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let openings = folder.path().join("openings").display().to_string();
    std::fs::write(&openings, "h2e2\nb0d1\n").unwrap();
    for (game, player, flags, why) in [
        ("xiangqi", "/no/such/engine", &[][..], "cannot start /no/such/engine"),
        ("xiangqi", r#"{"level": 9}"#, &[], "level must be"),
        ("xiangqi", r#"{"command": "x", "protocol": "gomocup"}"#, &[], "not played over gomocup"),
        ("junqi", "engine", &[], "no engine protocol"),
        ("xiangqi", RANDOM, &["--openings", &openings], "line 2"),
        ("morris", RANDOM, &["--out", "games.sgf"], "must end in .json"),
    ] {
        let error = arena(game, [player, RANDOM], flags).unwrap_err();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn every_protocol_is_played_on_a_clock() {
    for (game, protocol) in [("xiangqi", "uci"), ("xiangqi", "ucci"), ("gomoku", "gomocup"), ("connect6", "cloudict")] {
        let engine =
            json!({ "command": format!("'{QIYUAN}' engine --game {game} --ai '{QUICK}'"), "protocol": protocol });
        let report = arena(game, [&engine.to_string(), RANDOM], &["--games", "2", "--tc", "300+5"]).unwrap();
        assert_eq!(report["pairs"]["counts"], json!([0, 0, 0, 0, 1]), "{report}");
    }
}

/// A player whose answer to `go` is `script`, and the lines that it heard.
#[cfg(unix)]
fn scripted_match(script: &str, fields: Value, flags: &[&str]) -> (Value, String) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = format!(
        "while read word rest; do echo $word $rest >> {}; \
         case $word in uci) echo uciok;; isready) echo readyok;; go) {script};; esac; done",
        log.path().display()
    );
    let mut player = fields;
    player["command"] = format!("sh -c '{script}'").into();
    (arena("xiangqi", [RANDOM, &player.to_string()], flags).unwrap(), std::fs::read_to_string(log).unwrap())
}

#[cfg(unix)]
#[test]
fn a_program_is_told_its_odds_and_loses_when_its_clock_runs_out() {
    let late = "sleep 0.3; echo bestmove h2e2";
    let (report, heard) = scripted_match(late, json!({}), &["--games", "2", "--tc", "100+1", "--odds", "0.002"]);
    assert_eq!(report["players"][1]["forfeits"], json!({ "timeout": 2 }));
    assert_eq!(report["pairs"]["counts"], json!([0, 0, 0, 0, 0]));
    assert!(
        heard.contains("go btime 200 binc 2 wtime ") && heard.contains("go wtime 200 winc 2 btime 100000 binc 1000")
    );
    let (_, heard) = scripted_match("exit", json!({}), &["--games", "1", "--nodes", "500", "--odds", "3"]);
    assert!(heard.contains("go nodes 1500"), "{heard}");
}

#[cfg(unix)]
#[test]
fn a_program_may_count_ranks_from_one() {
    let openings = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&openings, "h2e2 h9g7 h0g2\n").unwrap();
    let flags = ["--games", "1", "--openings", openings.path().to_str().unwrap()];
    let (_, heard) = scripted_match("echo bestmove i10h10", json!({ "first_rank": 1 }), &flags);
    assert!(heard.contains("startpos moves h3e3 h10g8 h1g3 i10h10 "), "{heard}");
}

#[test]
fn node_odds_decide_a_match_between_equals() {
    let flags = ["--games", "4", "--nodes", "5", "--odds", "1000", "--adjudicate"];
    let report = arena("xiangqi", [r#"{"seed": 1}"#, r#"{"seed": 2}"#], &flags).unwrap();
    assert_eq!(report["result"]["losses"], 4, "{report}");
}
