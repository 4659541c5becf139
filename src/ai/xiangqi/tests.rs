use super::see::see;
use super::*;
use crate::ai::tests::analyse;
use crate::rules::conformance::random_game;
use crate::rules::testing::{game, rows, strings, text};
use crate::rules::{Referee, Seat};
use itertools::Itertools;
use serde_json::json;

fn state(referee: &Referee) -> State {
    State::new(referee.situation(referee.mover()).get().unwrap())
}

fn find(state: &State, text: &str) -> Move {
    state.position.legal_moves().into_iter().find(|mv| mv.to_string() == text).unwrap()
}

#[test]
fn the_evaluation_kept_move_by_move_equals_a_fresh_one() {
    let mut kept = state(&game("xiangqi", "", ""));
    for referee in random_game(&game("xiangqi", "", ""), 4).skip(1) {
        let detour = kept.position.legal_moves()[0];
        kept.play(detour);
        kept.evaluate();
        kept.undo(detour);
        kept.play(find(&kept, referee.moves().last().unwrap()));
        assert!(referee.ply() % 3 == 0 || kept.evaluate() == state(&referee).evaluate());
    }
}

#[test]
fn the_quick_move_generator_agrees_with_trying_each_move() {
    for referee in (0..30).flat_map(|seed| random_game(&game("xiangqi", "", ""), seed)) {
        let position = state(&referee).position;
        let color = position.turn();
        let reachable = position.pieces().filter(|(_, piece)| piece.color == color).flat_map(|(from, piece)| {
            Square::each(position.reach(from, piece) & !position.side(color)).map(move |to| Move { from, to })
        });
        let safe: Vec<_> = reachable.filter(|mv| position.after(*mv).checkers(color) == 0).collect();
        assert_eq!((position.legal_moves(), position.restraints().is_check()), (safe, position.is_check()));
    }
}

#[test]
fn the_checks_are_the_legal_moves_that_leave_the_enemy_in_check() {
    for referee in (0..60).flat_map(|seed| random_game(&game("xiangqi", "", ""), seed)) {
        let (position, mut found) = (state(&referee).position, Vec::new());
        position.for_each_check(&position.restraints(), |mv| found.push(mv));
        found.sort_by_key(|mv| mv.from.index());
        let checks = position.legal_moves().into_iter().filter(|mv| position.after(*mv).is_check());
        assert_eq!(found, checks.collect_vec(), "{}", crate::rules::testing::position(&referee));
    }
}

#[test]
fn the_network_knows_what_pieces_are_worth() {
    let worth = |back_rank: &str| {
        state(&game("xiangqi", &format!("{back_rank}/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"), ""))
            .evaluate()
    };
    let odds = ["rnbakabnr", "rn1akabnr", "r1bakabnr", "1nbakabnr"].map(worth);
    assert!(odds.is_sorted() && odds[0].abs() < 100 && odds[3] > 400, "{odds:?}");
}

#[test]
fn book_draws_are_scaled_down_and_book_wins_are_not() {
    for (fen, is_drawn, name) in [
        ("2bakab2/9/9/9/9/R8/9/9/9/3K5", true, "a rook against all four guards"),
        ("3akab2/9/9/9/9/R8/9/9/9/3K5", false, "a rook against three"),
        ("4k1b2/9/4b4/4n4/9/R8/9/9/9/3K5", true, "a rook against a horse and both elephants"),
        ("3aka3/9/9/4n4/9/R8/9/9/9/3K5", false, "a rook against a horse and both advisors"),
        ("3aka3/9/9/9/9/N8/9/9/9/3K5", true, "a horse against two advisors"),
        ("3ak4/9/9/9/9/N8/9/9/9/3K5", false, "a horse against one"),
        ("3aka3/9/9/9/9/C8/9/9/9/3K5", true, "a bare cannon"),
        ("3aka3/9/9/9/9/C8/9/9/4A4/3K5", false, "a cannon and an advisor against two advisors"),
        ("P3k4/9/9/9/9/9/9/9/9/3K5", true, "a pawn on the last rank"),
        ("4k4/9/9/P8/9/9/9/9/9/3K5", false, "a high pawn"),
        ("2bakab2/9/8r/9/9/RN7/9/9/9/3K5", true, "rook and horse against a rook and all four guards"),
        ("2bakab2/9/9/9/9/CN7/9/9/4A4/3K5", false, "horse and cannon against all four guards"),
    ] {
        for (turn, lead) in [("w", 800), ("b", -800)] {
            let position = state(&game("xiangqi", &format!("{fen} {turn}"), "")).position;
            assert_eq!(endings::scaled(&position, lead), if is_drawn { lead / 8 } else { lead }, "{name}");
        }
    }
}

#[test]
fn book_wins_are_won_within_the_move_limit() {
    for (fen, name) in [
        ("3akab2/9/9/9/9/R8/9/9/9/3K5", "a rook against three guards"),
        ("3aka3/9/9/4n4/9/R8/9/9/9/3K5", "a rook against a horse and both advisors"),
        ("3ak4/9/9/9/9/N8/9/9/9/5K3", "a horse against an advisor"),
        ("3aka3/9/9/9/9/C8/9/9/4A4/3K5", "a cannon and an advisor against two advisors"),
        ("4k4/9/9/P8/9/9/9/9/9/3K5", "a high pawn"),
        ("3aka3/9/9/9/2P3P2/9/9/9/9/3K5", "two pawns against two advisors"),
    ] {
        let mut referee = game("xiangqi", &format!("{fen} w"), "");
        while referee.board_outcome().is_none() {
            let nodes = [30_000, 5_000][referee.ply() % 2];
            referee.play(&analyse(&referee, json!({ "seed": 1, "budget": { "nodes": nodes } }), 1).best_move).unwrap();
        }
        assert_eq!(referee.board_outcome().unwrap().winners, [Seat::Red], "{name}");
    }
}

#[test]
fn mcts_sees_a_whole_exchange_at_a_leaf() {
    let value = |fen: &str| {
        let mut line = Vec::new();
        let window = (-search::score::INFINITE, search::score::INFINITE);
        let score = search::quiet_line(&mut state(&game("xiangqi", fen, "")), window, 8, &mut line);
        (score, line.iter().join(" "))
    };
    let (score, line) = value("2bakab2/9/r5n1c/n3p4/9/9/4P4/R5N1C/R8/2BAKAB2 w");
    assert!(score > 0 && line.starts_with("a2a6"), "{score} {line}");
    assert_eq!(value("3k5/9/9/9/9/9/9/9/r8/r3K4 w").0, -search::score::INFINITE, "mated");
}

#[test]
fn a_mirror_image_and_the_other_colour_have_the_same_threat_inputs() {
    let inputs = |fen: &str, viewer: usize| {
        let inputs = Inputs::of(&state(&game("xiangqi", fen, "")).position);
        itertools::sorted(inputs.features().iter().map(|input| input.seen_by(viewer))).collect::<Vec<_>>()
    };
    for referee in random_game(&game("xiangqi", "", ""), 2).take(150) {
        let fen = crate::rules::testing::position(&referee);
        let (board, turn) = (fen.split(' ').next().unwrap(), fen.split(' ').nth(1).unwrap());
        let swap_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let mirrored = board.split('/').map(|rank| rank.chars().rev().collect::<String>()).join("/");
        let swapped: String = board.rsplit('/').join("/").chars().map(swap_case).collect();
        assert_eq!(inputs(&format!("{mirrored} {turn}"), 0), inputs(&fen, 0), "{fen}");
        assert_eq!(inputs(&format!("{swapped} {}", if turn == "w" { "b" } else { "w" }), 1), inputs(&fen, 0), "{fen}");
    }
}

#[test]
fn see_counts_recaptures_and_changing_screens() {
    let balance = |fen: &str, text: &str| {
        let state = state(&game("xiangqi", fen, ""));
        let mv = find(&state, text);
        see(&state.position, mv, state.position.piece(mv.from).unwrap().kind)
    };
    assert_eq!(balance("", "h2h9"), 0, "a cannon for a horse");
    assert_eq!(balance("4k4/9/r8/p8/9/9/9/R8/9/3K5 w", "a2a6"), 80 - 900);
    assert_eq!(balance("4k4/9/3r5/3c5/9/4N4/9/9/4R4/3K5 w", "e4d6"), 420, "the check must be answered first");
    assert_eq!(balance("4k4/9/r8/p8/9/9/9/R8/R8/3K5 w", "a2a6"), 80, "the second rook takes back");
    assert_eq!(
        balance("c3k4/9/r8/p8/9/9/9/R8/R8/3K5 w", "a2a6"),
        80 - 900,
        "the cannon takes first, over its rook, so taking back would lose a second rook"
    );
}

#[test]
fn the_policy_favours_a_free_rook() {
    let mut state = state(&game("xiangqi", "", "a0a1 a9a8 a1d1 a8d8"));
    let mut moves = Vec::new();
    state.moves(&mut moves);
    state.apply_policy(&mut moves);
    assert_eq!(moves.iter().max_by_key(|entry| entry.score).unwrap().mv.to_string(), "d1d8");
}

#[test]
fn a_search_stopped_at_any_node_stops_a_mate_in_one() {
    let referee = game("xiangqi", "2P1R4/3k3P1/7N1/9/6c2/9/9/9/4K4/5AB2 b", "");
    for (nodes, seed) in itertools::iproduct!(1..200, 0..4) {
        let settings = json!({ "level": 1, "seed": seed, "budget": { "nodes": nodes } });
        let best = analyse(&referee, settings, 1).best_move;
        assert!(["g5d5", "g5e5"].contains(&best.as_str()), "{best} after {nodes} nodes with seed {seed}");
    }
}

#[test]
fn a_quiet_threat_of_mate_is_seen_behind_a_null_move() {
    let referee = game("xiangqi", "3aka3/4n4/4b4/p7p/1N4R2/4C4/P5P1P/3cK4/6r2/2cA1A3 b", "");
    assert_eq!(analyse(&referee, json!({ "seed": 1, "budget": { "nodes": 3_000 } }), 1).score.mate, Some(3));
}

#[test]
fn an_opponent_who_could_still_stop_checking_has_not_lost() {
    let referee = game("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K4R w", "i0i9 e9e8 i9i8 e8e9 i8i9");
    let score = analyse(&referee, json!({ "budget": { "nodes": 5_000 } }), 1).score;
    assert!(score.value < -0.5, "{score:?}");
}

#[test]
fn no_level_forfeits_by_perpetual_check_even_when_far_behind() {
    let referee = game("xiangqi", "4k4/9/9/9/9/9/rr7/9/9/3K4R w", "i0i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8 e8e9");
    for level in 1..=4 {
        assert_ne!(analyse(&referee, json!({ "level": level }), 1).best_move, "i8i9");
    }
}

#[test]
fn a_side_that_will_be_mated_at_once_does_not_forfeit_instead() {
    let referee = game("xiangqi", "4k4/9/9/5N3/9/9/9/1r7/r8/3K5 w", "f6g8 e9e8 g8f6 e8e9 f6g8 e9e8");
    for nodes in [1, 100, 10_000] {
        assert_ne!(analyse(&referee, json!({ "budget": { "nodes": nodes } }), 1).best_move, "g8f6");
    }
}

#[test]
#[ignore = "needs QIYUAN_VECTORS"]
fn vectors_mates() {
    for row in rows("xiangqi/mates.jsonl") {
        let plies = 2 * row["mate_in"].as_i64().unwrap() as i32 - 1;
        let solves = |budget| {
            let analysis = analyse(&game("xiangqi", text(&row["fen"]), ""), json!({ "budget": budget }), 1);
            analysis.score.mate == Some(plies) && strings(&row["best"]).contains(&analysis.best_move)
        };
        assert!(solves(json!({ "nodes": 50_000 })) || solves(json!({ "nodes": 1_300_000 })), "{row}");
        assert!(plies > 5 || solves(json!({ "depth": plies })), "{row}");
    }
}
