//! Self-play, the trainer and the tuner, which need the `train` feature.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::{QIYUAN, run};

/// What the command says on standard error, and whether it succeeded.
fn train(folder: &Path, game: &str, words: &str) -> (String, bool) {
    let mut command = Command::new(QIYUAN);
    command.current_dir(folder).env("QIYUAN_WEIGHTS", "trial").args(["train", "--game", game]).args(words.split(' '));
    let output = command.output().unwrap();
    (String::from_utf8_lossy(&output.stderr).into(), output.status.success())
}

fn number_before(text: &str, words: &str) -> f64 {
    let (before, _) = text.rsplit_once(words).unwrap_or_else(|| panic!("no {words} in {text}"));
    before.split_whitespace().last().unwrap().parse().unwrap()
}

#[test]
fn self_play_resumes_and_a_network_learns_from_it_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let morris = |words: &str| match train(folder.path(), "morris", words) {
        (log, true) => log,
        (log, false) => panic!("{log}"),
    };
    let first = morris("play --out games --positions 10000 --nodes 20 --jobs 2");
    assert!((10_000.0..10_300.0).contains(&number_before(&first, " positions in all")), "{first}");
    assert_eq!(number_before(&morris("play --out games --positions 10000"), " new games"), 0.0);
    let second = morris("play --out games --positions 40000 --nodes 20 --jobs 2");
    assert!((40_000.0..40_300.0).contains(&number_before(&second, " positions in all")), "{second}");

    let fitted = morris("network games --out trial --epochs 4");
    let held_out = |log: &str| log.lines().map(|line| number_before(line, " held out")).collect::<Vec<_>>();
    let error = held_out(&fitted)[3];
    assert!(error < 0.03, "{fitted}");
    let resumed = morris("network games --out trial --epochs 1 --from trial/morris-network.bin");
    assert!((held_out(&resumed)[0] / error - 1.0).abs() < 0.15, "{fitted}{resumed}");

    std::fs::copy(folder.path().join("trial/morris-network.bin"), folder.path().join("trial/gomoku-network.bin"))
        .unwrap();
    let (refusal, succeeded) = train(folder.path(), "morris", "play --out games --games 1");
    assert!(!succeeded && refusal.contains("holds a morris network, not a gomoku network"), "{refusal}");
}

#[test]
fn every_game_trains_in_its_own_way() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("openings"), "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7\n").unwrap();
    let master_game = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8 b0c2 d9e8 b2a2 i8g8\n";
    std::fs::write(folder.path().join("masters"), master_game).unwrap();
    for (game, words, expected) in [
        ("xiangqi", "play --out x --games 8 --nodes 20 --openings openings", "8 new games"),
        ("xiangqi", "policy x --masters masters --out new --epochs 1", "epoch 1: log-loss"),
        ("xiangqi", "network x --masters masters --out new --epochs 1", "epoch 1: error"),
        ("gomoku", "play --out g --games 8 --nodes 20", "8 new games"),
        ("gomoku", "priors g --out new --epochs 1", "epoch 1: log-loss"),
        ("gomoku", "network g --out new --epochs 1", "epoch 1: error"),
        ("gomoku", "network g --out new --epochs 1 --from new/gomoku-network.bin", "at the start: error"),
        ("connect6", "play --out c --games 8 --nodes 20", "8 new games"),
        ("connect6", "network c --out new --epochs 1", "epoch 1: error"),
        ("junqi", "practise --out new --games 16 --jobs 2", "game 16:"),
    ] {
        let (log, succeeded) = train(folder.path(), game, words);
        assert!(succeeded && log.contains(expected), "{game} {words}: {log}");
    }
    std::fs::rename(folder.path().join("new"), folder.path().join("trial")).unwrap();
    assert_eq!(folder.path().join("trial").read_dir().unwrap().count(), 6);
    let policy = std::fs::read(folder.path().join("trial/xiangqi-policy.bin")).unwrap();
    assert!(String::from_utf8_lossy(&policy).contains("and the moves of 1 master games"));
    assert!(train(folder.path(), "gomoku", "network x --out new").0.contains("games of xiangqi, not of gomoku"));
}

#[test]
fn the_tuner_resumes_and_the_arena_takes_its_values() {
    let folder = tempfile::tempdir().unwrap();
    let [openings, out] = ["openings", "tuning.json"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&openings, "h8 h9 j10\ng3 h5 d4\n").unwrap();
    let tune = |names: &str, iterations: &str| {
        let files = ["tune", "--game", "gomoku", "--openings", &openings, "--out", &out, "--nodes", "100"];
        run(&[&files[..], &["--parameters", names, "--iterations", iterations, "--jobs", "2"]].concat())
    };
    tune("lmr_base,late_moves", "1").unwrap();
    let tuned = tune("lmr_base,late_moves", "2").unwrap();
    let saved: Value = serde_json::from_slice(&std::fs::read(&out).unwrap()).unwrap();
    assert_eq!((&saved["iterations"], tuned["tunables"].as_object().unwrap().len()), (&json!(2), 2));
    assert!(tune("lmr_base", "3").unwrap_err().contains("a run of gomoku with late_moves,lmr_base"));
    assert!(tune("lmr", "3").unwrap_err().contains("unknown search parameter"));

    let pairs = |tunables: Value| {
        let first = json!({ "seed": 1, "tunables": tunables }).to_string();
        let flags = ["--openings", &openings, "--games", "4", "--nodes", "2000", "--out", &format!("{out}.sgf")];
        let report = run(&[&["arena", "--game", "gomoku", &first, r#"{"seed": 1}"#], &flags[..]].concat());
        let games = std::fs::read_to_string(flags[7]).unwrap_or_default();
        _ = std::fs::remove_file(flags[7]);
        report.map(|report| (report["pairs"]["counts"].clone(), games.matches(";B[").count()))
    };
    let (same, changed) = (pairs(json!({})).unwrap(), pairs(json!({ "late_moves": 16, "lmr_base": 200 })).unwrap());
    assert!(same.0 == json!([0, 0, 2, 0, 0]) && same != changed, "{same:?} {changed:?}");
    assert!(pairs(json!({ "lmr_divisor": 0 })).unwrap_err().contains("from 100 to 500"));
}
