use crate::run;

#[test]
fn perft_counts_from_any_position() {
    let nodes =
        |arguments: &[&str]| run(&[&["bench", "perft"], arguments].concat()).map(|report| report["nodes"].clone());
    assert_eq!(nodes(&["--depth", "4"]).unwrap(), 3_290_240);
    assert_eq!(nodes(&["--game", "morris", "--depth", "2"]).unwrap(), 552);
    assert_eq!(nodes(&["--position", "3k5/9/9/9/9/9/9/9/9/4K4 w", "--depth", "1"]).unwrap(), 2);
    assert!(nodes(&["--game", "junqi"]).unwrap_err().contains("xiangqi and morris"));
}

#[test]
fn the_search_benchmark_counts_the_same_nodes_every_time() {
    let nodes = || run(&["bench", "search", "--game", "morris"]).unwrap()["morris"]["nodes"].as_u64().unwrap();
    let first = nodes();
    assert!(first > 1_000 && nodes() == first);
}

#[test]
fn the_proofs_benchmark_counts_only_proven_wins() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "h8 a1 i8 a3 j8 a5\nh8 h9\n").unwrap();
    let (path, ai) = (file.path().to_str().unwrap(), r#"{"budget": {"nodes": 3000}}"#);
    let report = run(&["bench", "proofs", "--game", "gomoku", path, "--ai", ai]).unwrap();
    assert!(report["proven"] == 1 && report["ms"][0].is_u64() && report["ms"][1].is_null(), "{report}");
}

#[cfg(feature = "server")]
#[test]
fn the_picture_benchmark_draws_every_game() {
    let report = run(&["bench", "pictures", "--width", "160", "--moves", "1"]).unwrap();
    for game in ["xiangqi", "gomoku", "connect6", "morris", "junqi"] {
        assert!(report[game]["moves"] == 1 && report[game]["gif_bytes"].as_u64() > Some(1_000), "{report}");
    }
}

#[cfg(feature = "server")]
#[test]
fn the_swiss_benchmark_plays_every_round() {
    let folder = tempfile::tempdir().unwrap();
    let report = run(&["bench", "swiss", "--entrants", "21", "--folder", folder.path().to_str().unwrap()]).unwrap();
    assert!(report["games"] == 70 && report["repeats"] == 0 && report["rounds_ms"][6].is_u64(), "{report}");
}
