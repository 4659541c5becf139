use super::*;
use crate::ai::Score;
use crate::rules::conformance::{random_game, starts};
use crate::rules::record::{Sheet, Style, Tags};
use crate::rules::testing::{self, game};

fn review(game: &Referee) -> Review {
    Reviewer::new(game, 0, 1).unwrap().finish_here()
}

fn labels(review: &Review) -> Vec<(usize, Label)> {
    review.moves.iter().filter_map(|entry| Some((entry.ply, entry.label?))).collect()
}

#[test]
fn a_hung_cannon_is_the_blunder_and_the_turning_point() {
    let review = review(&game("xiangqi", "", "h2e2 h9g7 e2e6 g7e6 h0g2"));
    assert_eq!((labels(&review), review.turning_point), (vec![(3, Label::Blunder)], Some(3)));
    assert!(review.accuracy[&Seat::Red] < 80.0 && review.accuracy[&Seat::Black] > 90.0, "{:?}", review.accuracy);
    assert!(review.moves[2].value < -0.3 && review.moves[3].value > 0.3 && review.moves[3].chances < 35.0);
    assert_eq!(review.puzzles[0].setup.moves, ["h2e2", "h9g7"]);
}

#[test]
fn a_five_left_unplayed_is_a_missed_win_and_a_slower_win_is_unmarked() {
    let last = |moves: &str| review(&game("gomoku", "", moves)).moves.pop().unwrap();
    let missed = last("a1 h8 b1 h9 c1 j3 d1 m12 o15");
    assert_eq!((missed.label, missed.best.as_str(), missed.best_value), (Some(Label::MissedWin), "e1", 1.0));
    let slower = last("e8 a1 f8 a15 g8 o1 h8 o15 m3");
    assert_eq!((slower.label, slower.mate), (None, Some(3)));
}

#[test]
fn a_connect6_turn_is_judged_whole_and_in_either_order() {
    let start = "j10 a1 a19 k10 l10 s1 s19 m10 c17 b3 q3";
    for winning in ["n10 o10", "o10 n10", "i10 n10"] {
        let review = review(&game("connect6", "", &format!("{start} {winning}")));
        assert_eq!(review.moves[11..].iter().map(|it| (it.value, it.label)).collect_vec(), [(1.0, None); 2]);
    }
    let review = review(&game("connect6", "", &format!("{start} n10 c3")));
    assert_eq!([review.moves[11].label, review.moves[12].label], [None, Some(Label::MissedWin)]);
}

/// Answers for the position after some moves: the best move, and a value or a mate.
fn scripted(moves: &str, script: impl Fn(&str, bool) -> (&'static str, f64, Option<i32>)) -> Review {
    let mut reviewer = Reviewer::new(&game("gomoku", "", moves), 0, 1).unwrap();
    while let Some(question) = reviewer.question() {
        let is_second = matches!(question.about, About::AfterBest(_) | About::AfterPlayed(_));
        let (best, value, mate) = script(&question.referee.moves().join(" "), is_second);
        let candidate =
            crate::ai::Candidate::new(vec![best.into()], Score { value, points: 0, mate, exact: None }, None);
        reviewer.hear(&question, &Analysis::unsearched(crate::ai::Algorithm::AlphaBeta, vec![candidate]));
    }
    reviewer.review()
}

#[test]
fn a_mate_that_only_one_search_saw_makes_no_blunder() {
    let lost_anyway =
        scripted("a1", |moves, _| if moves.is_empty() { ("h8", 0.0, None) } else { ("b2", 1.0, Some(9)) });
    let still_won = scripted("a1 b2", |moves, _| match moves {
        "a1" => ("b2", 0.0, None),
        _ => ("h8", 1.0, Some(9)),
    });
    let seen_later = scripted("a1", |moves, is_second| match (moves, is_second) {
        ("", _) => ("h8", 1.0, Some(9)),
        (_, false) => ("b2", 0.0, None),
        (_, true) => ("b2", -1.0, Some(-10)),
    });
    assert_eq!([lost_anyway, still_won, seen_later].map(|review| labels(&review)), [[]; 3]);
    let real = scripted("a1", |moves, _| if moves == "a1" { ("b2", 1.0, Some(9)) } else { ("c3", 0.0, None) });
    assert_eq!(labels(&real), [(1, Label::Blunder)]);
}

#[test]
fn a_sacrifice_that_the_next_moves_justify_is_unmarked() {
    let with_reply = |reply: &'static str| {
        scripted("a1 b2 c3", move |moves, _| match moves {
            "a1" => (reply, 0.5, None),
            "a1 b2" => ("h8", -0.5, None),
            _ => ("h8", 0.0, None),
        })
    };
    assert_eq!(labels(&with_reply("b2")), []);
    assert_eq!(labels(&with_reply("d4")), [(1, Label::Blunder)]);
}

#[test]
fn the_engines_own_move_is_never_marked() {
    let review = scripted("h8", |moves, _| if moves.is_empty() { ("h8", 0.5, None) } else { ("b2", 1.0, Some(9)) });
    assert_eq!((review.moves[0].label, review.moves[0].loss, review.moves[0].value), (None, 0.0, -1.0));
}

#[test]
fn accuracy_follows_the_published_curve() {
    assert_eq!([0.0, 0.2, 2.0].map(|loss| (100.0 * accuracy::of_move(loss)).round()), [10_000.0, 6_458.0, 0.0]);
}

#[test]
fn every_game_is_reviewed_to_its_end_and_written_as_a_record_that_reads_back() {
    for start in starts() {
        let (game, spec) = (random_game(&start, 5).last().unwrap(), start.config().spec);
        let from = (0..=game.ply() - 3).rev().find(|ply| !game.rewound(*ply).is_mid_turn()).unwrap();
        let review = Reviewer::new(&game, from, 1).unwrap().finish_here();
        assert_eq!(review.moves.iter().map(|entry| entry.ply).collect_vec(), (from + 1..=game.ply()).collect_vec());
        assert!(review.moves.iter().all(|entry| entry.label.is_none() || entry.best != entry.played));
        let tree = review.tree(&game, |names| names.zh);
        let sheet = Sheet { tree: &tree, ..Sheet::new(&game, None, Tags::new()) };
        for format in spec.writes {
            let record = testing::records(spec.id, &Style::new(format).write(&sheet).unwrap()).remove(0);
            assert_eq!(record.tree.len(), 1 + labels(&review).len(), "{} as {}", spec.id, format.id);
        }
    }
}
