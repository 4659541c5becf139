use crate::run;

#[test]
fn puzzles_are_mined_from_records_and_from_self_play_into_one_growing_file() {
    let folder = tempfile::tempdir().unwrap();
    let [games, out] = ["games.txt", "out.jsonl"].map(|name| folder.path().join(name).to_str().unwrap().to_string());
    std::fs::write(&games, "1. e8 d8 2. f8 b2 3. g8 c2 4. h9 d2 5. h10 o15 6. h8 *\n\n1. h8 h8 *\n").unwrap();
    let mine = |game: &str, more: &[&str]| run(&[&["puzzles", "--game", game, "--out", &out], more].concat());
    assert_eq!([mine("gomoku", &[&games]), mine("gomoku", &[&games])].map(|it| it.unwrap()["found"].take()), [1, 0]);
    assert_eq!(mine("gomoku", &["--count", "2", "--jobs", "2"]).unwrap()["puzzles"], 2);
    assert!(mine("morris", &[]).unwrap_err().contains("it has puzzles of gomoku"));
    assert!(mine("junqi", &[]).unwrap_err().contains("hidden pieces"));
    assert!(run(&["puzzles", "--game", "gomoku", "--out", &games]).unwrap_err().contains("first line"));
    assert!(run(&["explorer", "--game", "gomoku", "--out", &games, &games]).unwrap_err().contains("already exists"));
}

#[test]
fn the_arena_follows_its_players_through_swap2_over_gomocup_too() {
    let engine = format!("'{}' engine --game gomoku --ai '{{\"level\": 4}}'", crate::QIYUAN);
    let options = ["--game", "gomoku", "--options", r#"{"opening": "swap2"}"#, "--games", "4", "--time-ms", "5000"];
    let report = run(&[&["arena", &engine, r#"{"algorithm": "random"}"#], &options[..]].concat()).unwrap();
    assert_eq!([&report["result"]["wins"], &report["games"]], [4, 4]);
}
