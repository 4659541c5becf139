use itertools::Itertools;
use rand::SeedableRng;
use serde_json::json;

use super::*;
use crate::ai::Stop;
use crate::ai::analysis::GameValue;
use crate::ai::tests::analyse;
use crate::rules::testing::{game, rows, strings, text};
use crate::rules::{Referee, Setup, morris};

const WIN_IN_FIVE: &str = ".............BWB....WBW. b 0 0";

fn full_strength(referee: &Referee, candidates: usize) -> Analysis {
    // A search would not wait for them on a slow machine.
    Endgames::built_in();
    analyse(referee, json!({ "budget": { "nodes": 20_000 } }), candidates)
}

#[test]
fn the_search_goes_deeper_where_it_branches_less() {
    let depth = |position: &str| full_strength(&game("morris", position, ""), 1).depth;
    assert!(depth("WB.BW.W..B.W.B.B.W.W.BWB w 0 0 0") > depth(""));
}

#[test]
fn an_endgame_is_answered_from_the_tables_with_its_whole_line() {
    let mut referee = game("morris", &format!("{WIN_IN_FIVE} 0"), "");
    let analysis = full_strength(&referee, 1);
    assert_eq!((analysis.score.mate, analysis.pv.len(), analysis.stopped_by), (Some(5), 5, Stop::Complete));
    analysis.pv.iter().for_each(|text| referee.play(text).unwrap());
    assert_eq!(referee.outcome().unwrap().winners, [crate::rules::Seat::Black]);
}

#[test]
fn a_win_that_a_draw_rule_would_cut_short_is_no_mate() {
    let mate = |quiet: u16| full_strength(&game("morris", &format!("{WIN_IN_FIVE} {quiet}"), ""), 1).score.mate;
    assert_eq!([mate(95), mate(96)], [Some(5), None]);
}

#[test]
fn the_tables_are_not_used_without_flying() {
    let options = [("flying".into(), false.into())].into_iter().collect();
    let setup = Setup { position: Some(format!("{WIN_IN_FIVE} 0")), options, ..Setup::default() };
    assert_eq!(full_strength(&Referee::new(&morris::SPEC, &setup).unwrap(), 1).stopped_by, Stop::Nodes);
}

#[test]
fn among_draws_it_leaves_the_fewest_safe_replies() {
    let start = ".W.B..W..B...W.....B..W. b 0 0 0";
    let safe_share = |mv: &str| {
        let replies = full_strength(&game("morris", start, mv), 200).candidates;
        1000 * replies.iter().filter(|reply| reply.score.points >= 0).count() / replies.len()
    };
    let candidates = full_strength(&game("morris", start, ""), 200).candidates;
    let draws = candidates.iter().filter(|candidate| candidate.score.points == 0);
    let shares: Vec<_> = draws.map(|candidate| safe_share(&candidate.first_move)).collect();
    assert!(shares.is_sorted() && shares.first() < shares.last(), "{shares:?}");
}

#[test]
fn a_playout_draws_every_legal_move_and_no_other() {
    let mut rng = Generator::seed_from_u64(0);
    for flying in [true, false] {
        let mut position = Position::start(Rule::Standard, flying);
        for _ in 0..150 {
            let mut legal = std::collections::BTreeSet::new();
            position.for_each_move(|mv| {
                legal.extend(position.dead_end().is_none().then(|| position.after(mv).to_string()))
            });
            let drawn = (0..4_000).map(|_| playout::play_out(position, 1, u16::MAX, &mut rng));
            let drawn: Vec<_> = drawn.filter(|next| *next != position).collect();
            assert_eq!(legal, drawn.iter().map(Position::to_string).collect(), "{position}");
            position = drawn.first().copied().unwrap_or(Position::start(Rule::Standard, flying));
        }
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_endgames() {
    for row in rows("morris/endgames.jsonl") {
        let analysis = full_strength(&game("morris", text(&row["position"]), ""), 1);
        let sign = if row["value"] == "loss" { -1 } else { 1 };
        assert_eq!(analysis.score.mate, row["plies"].as_i64().map(|plies| sign * plies as i32), "{row}");
        assert!(strings(&row["best"]).contains(&analysis.best_move), "{row}");
    }
}

#[test]
fn level_8_keeps_an_opening_drawn_with_no_folder_of_tables() {
    let referee = game("morris", "", "d6 f4 b4 g4 e4");
    for seed in 0..8 {
        let analysis = analyse(&referee, json!({ "level": 8, "budget": { "nodes": 500 }, "seed": seed }), 1);
        assert!(["b2", "b6", "c4", "d2", "d3", "d5"].contains(&analysis.best_move.as_str()), "{analysis:?}");
        assert_eq!((analysis.score.exact, analysis.stopped_by), (Some(GameValue::Draw), Stop::Nodes));
    }
}

#[test]
fn an_analysis_gives_every_moves_exact_value_best_first() {
    let scores = |position, moves| {
        let referee = game("morris", position, moves);
        let candidates = full_strength(&referee, 200).candidates;
        assert_eq!(candidates.len(), referee.legal_moves().len());
        let scores: Vec<_> = candidates.iter().map(|it| (it.score.exact.unwrap(), it.score.value as i32)).collect();
        assert!(scores.iter().rev().is_sorted(), "{scores:?}");
        (candidates[0].clone(), scores.into_iter().dedup().collect::<Vec<_>>())
    };
    let (best, values) = scores("", "a1 d6 d1");
    assert_eq!((best.first_move.as_str(), best.score.mate), ("g1", None));
    assert_eq!([values[0], values[values.len() - 1]], [(GameValue::Win, 1), (GameValue::Loss, -1)]);
    assert_eq!(scores("", "").1, [(GameValue::Draw, 0)]);
    assert_eq!(scores(&format!("{WIN_IN_FIVE} 0"), "").1[0], (GameValue::Win, 1));
}

#[test]
fn only_the_solved_game_is_called_exact() {
    let exact = |name, moves, settings| analyse(&game(name, "", moves), settings, 1).score.exact;
    let brief = || json!({ "budget": { "nodes": 200 } });
    assert_eq!(exact("morris", "d2 d6 f4 b4 g4 e4 d1", brief()).map(drop), Some(()));
    assert_eq!(exact("morris", "d2 d6 f4 b4 g4 e4 d1 d3", brief()), None);
    assert_eq!([exact("morris/lasker", "", brief()), exact("morris/twelve", "", brief())], [None; 2]);
    assert_eq!(exact("morris", "", json!({ "level": 4 })), None);
}

#[test]
fn no_move_of_the_book_gives_up_the_games_value() {
    for (heading, entry) in Morris::BOOK.lines().skip(1).map(|line| line.split_once(": ").unwrap()) {
        let referee = game("morris", "", heading.trim_start_matches("standard"));
        let analysis = analyse(&referee, json!({ "budget": { "nodes": 1 } }), 200);
        for (turn, _) in crate::ai::book::turns(entry) {
            let played = analysis.candidates.iter().find(|candidate| candidate.first_move == turn).unwrap();
            assert_eq!(played.score.exact, Some(GameValue::Draw), "{heading} {turn}");
        }
    }
}
