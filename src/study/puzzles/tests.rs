use super::*;
use crate::ai::Task;
use crate::rules::testing::game;

/// Black wins by the four-three at h8.
fn four_three() -> Puzzle {
    let position = "e8d8f8b2g8c2h9d2h10o15".into();
    let (id, variant, line) = ("four-three".into(), "freestyle".into(), ["h8", "i8", "h11"].map(String::from).into());
    Puzzle { id, variant, options: Options::new(), position, line, themes: Vec::new(), rating: 1_000 }
}

fn attempt(puzzle: &Puzzle, game: &str, turns: &[&str]) -> Result<(Progress, Option<String>), RuleError> {
    let turns = turns.iter().map(ToString::to_string).collect_vec();
    let mut attempt = Attempt::new(puzzle, find_game(game).unwrap(), &turns)?;
    if let Some(plan) = attempt.question() {
        attempt.hear(&Task::new(&attempt.game, attempt.game.mover(), plan).run_unwatched())?;
    }
    Ok((attempt.progress.unwrap(), attempt.reply))
}

#[test]
fn a_lone_winning_line_is_mined_with_its_themes() {
    let position = "15/15/15/15/2xoxxxo7/5xoo7/5ooxo6/5xox7/6x8/7o7/15/15/15/15/15 b";
    let puzzle = Miner::default().try_position(&game("gomoku", position, "")).unwrap();
    assert_eq!(puzzle.line[0], "e9");
    assert_eq!(puzzle.themes, ["mate", "mate_in_3", "vcf", "double_threat"]);
}

#[test]
fn a_puzzle_and_its_mirror_image_have_one_id() {
    let rows = "15/15/15/15/2xoxxxo7/5xoo7/5ooxo6/5xox7/6x8/7o7/15/15/15/15/15";
    let [one, other] = [rows.into(), rows.split('/').rev().join("/")]
        .map(|rows: String| Miner::default().try_position(&game("gomoku", &format!("{rows} b"), "")).unwrap());
    assert!(one.id == other.id && one.line != other.line);
}

#[test]
fn a_position_with_two_wins_or_none_is_no_puzzle() {
    for moves in ["f8 a1 g8 a15 h8 o1", "h8 h9"] {
        assert_eq!(Miner::default().try_position(&game("gomoku", "", moves)), None);
    }
}

#[test]
fn an_attempt_is_answered_turn_by_turn_and_any_proven_win_solves_it() {
    let puzzle = four_three();
    let with = |turns: &[&str]| attempt(&puzzle, "gomoku", turns);
    assert_eq!(with(&["H8"]), Ok((Progress::Continue, Some("i8".into()))));
    assert_eq!(
        [with(&["h8", "h11"]), with(&["h8", "h7"])],
        [Ok((Progress::Solved, None)), Ok((Progress::Solved, None))]
    );
    assert!(matches!(with(&["m3"]), Ok((Progress::Wrong, Some(_)))));
    assert!(with(&["m3", "h8"]).unwrap_err().to_string().starts_with("move 2: the attempt has already ended"));
    assert!(with(&["e8"]).unwrap_err().to_string().contains("occupied"));
}

#[test]
fn a_turn_of_two_stones_may_come_in_either_order() {
    let library = crate::study::Library::default();
    let puzzle = &library.puzzles(find_game("connect6").unwrap()).unwrap().puzzles[0];
    let reversed = puzzle.line[0].split(' ').rev().join(" ");
    assert_eq!(attempt(puzzle, "connect6", &[&reversed]).unwrap().1.as_ref(), puzzle.line.get(1));
    assert_ne!(attempt(puzzle, "connect6", &[&reversed]).unwrap().0, Progress::Wrong);
    assert!(attempt(puzzle, "connect6", &[reversed.split(' ').next().unwrap()]).is_err());
}

#[test]
fn every_puzzle_has_its_day_before_any_has_two() {
    let puzzles = (0..7).map(|rating| Puzzle { rating, ..four_three() }).collect_vec();
    let rating = |day| of_the_day(&puzzles.iter().collect_vec(), day).unwrap().rating;
    assert_eq!((100..107).map(rating).sorted().collect_vec(), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(of_the_day(&[], 3), None);
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    let header = r#"{"game": "gomoku", "source": ""}"#;
    let fault = |text: String| format!("{:#}", Collection::read(&text).and_then(Collection::checked).err().unwrap());
    let illegal = serde_json::json!(Puzzle { id: "x".into(), line: vec!["e8".into()], ..four_three() });
    assert!(fault(String::new()).contains("first line"));
    assert!(fault(format!("{header}\r\n\r\n{{")).starts_with("line 3"));
    assert!(fault(format!("{header}\n{illegal}")).starts_with("puzzle x: e8: the point is occupied"));
}
