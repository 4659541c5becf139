use super::*;
use crate::rules::testing::game;
use crate::rules::{Outcome, Reason};

fn explorer_of(name: &str, games: &[(&str, Option<Seat>)]) -> Explorer {
    let mut builder = Builder::new(game(name, "", "").config().spec, 30).unwrap();
    for (moves, winner) in games {
        let result = Outcome { winners: winner.iter().copied().collect(), reason: Reason::Recorded };
        builder.add(&game(name, "", moves), Some(&result));
    }
    Explorer::read(builder.finish("a test").into()).unwrap()
}

fn counts(explorer: &Explorer, name: &str, moves: &str) -> Vec<String> {
    let line = |Continuation { played, results, .. }: Continuation| {
        format!("{played} {} {}", results.wins.values().join(" "), results.draws)
    };
    let moves = explore(Some(explorer), &game(name, "", moves), None).moves;
    moves.into_iter().filter(|entry| entry.results.games > 0).map(line).collect()
}

#[test]
fn mirror_images_and_transpositions_are_counted_together() {
    let games = [
        ("h2e2 h9g7 b0c2 i9h9", Some(Seat::Red)),
        ("b2e2 b9c7 h0g2 a9b9", None),
        ("b0c2 h9g7 h2e2 i9h9", Some(Seat::Black)),
    ];
    let explorer = explorer_of("xiangqi", &games);
    assert_eq!(counts(&explorer, "xiangqi", ""), ["h2e2 1 0 1", "h0g2 0 1 0"]);
    assert_eq!(counts(&explorer, "xiangqi", "h2e2 h9g7 b0c2"), ["i9h9 1 1 1"]);
    assert_eq!(counts(&explorer, "xiangqi", "h0g2 b9c7 b2e2"), ["a9b9 1 1 1"]);
    assert_eq!(explore(Some(&explorer), &game("xiangqi", "", ""), None).moves[0].equivalents, ["b2e2"]);
}

#[test]
fn a_repeated_position_counts_its_game_once() {
    let explorer = explorer_of("xiangqi", &[("h0g2 h9g7 g2h0 g7h9 h0g2", None)]);
    assert_eq!(counts(&explorer, "xiangqi", ""), ["h0g2 0 0 1"]);
}

#[test]
fn each_board_has_all_its_symmetries_and_variants_stay_apart() {
    let gomoku = explorer_of("gomoku", &[("h8 i9 j8", None), ("h8 g7 h6", None)]);
    assert_eq!(counts(&gomoku, "gomoku", "h8 g9"), ["h10 0 0 2"]);
    assert_eq!(counts(&gomoku, "gomoku/standard", "h8"), [""; 0]);
    let morris = explorer_of("morris", &[("a1 d1", None), ("e5 e4", None)]);
    assert_eq!(counts(&morris, "morris", "g7"), ["g4 0 0 2"]);
}

#[test]
fn an_opening_keeps_its_name_in_any_orientation_and_as_play_goes_on() {
    let name = |name, moves| explore(None, &game(name, "", moves), None).opening.map(|names| names.zh);
    assert_eq!([name("xiangqi", "b2e2 b7e7"), name("xiangqi", "h2e2 h7e7 a3a4")], [Some("顺炮"); 2]);
    assert_eq!([name("gomoku/renju", "h8 h9 i9"), name("gomoku/renju", "h8 g8 g7 a1")], [Some("花月"); 2]);
    assert_eq!([name("xiangqi", ""), name("gomoku", "h8 h9 i9")], [None; 2]);
    assert_eq!(
        ["h8 h9", "h8 g7"].map(|moves| explore(None, &game("gomoku/renju", "", moves), None).moves.len()),
        [13; 2]
    );
}

#[test]
fn a_damaged_file_is_refused() {
    let mut builder = Builder::new(game("morris", "", "").config().spec, 30).unwrap();
    builder.add(&game("morris", "", "a1 d1"), None);
    let mut bytes = builder.finish("");
    let fault = |bytes: &[u8]| Explorer::read(bytes.to_vec().into()).err().unwrap().to_string();
    assert!(fault(b"h2e2").contains("not a file") && fault(&bytes[..bytes.len() - 1]).contains("cut short"));
    *bytes.last_mut().unwrap() ^= 1;
    assert!(fault(&bytes).contains("damaged"));
}
