use itertools::Itertools;
use serde_json::json;

use super::sampler::explains_battles;
use super::*;
use crate::ai::tests::analyse;
use crate::rules::conformance::random_game;
use crate::rules::{Referee, Situation};
use crate::vectors::{game, position};

fn observe(referee: &Referee) -> Observation {
    let Situation::Junqi(observation) = referee.situation(referee.mover()) else { unreachable!() };
    *observation
}

/// Positions from random games, some begun from a custom position, each with every piece's true kind.
fn positions() -> impl Iterator<Item = (Referee, [Option<Kind>; PieceId::COUNT])> {
    (0..12).flat_map(|seed| {
        let mut rng = Generator::seed_from_u64(seed);
        let mut start = (0..4).map(|_| draw_layout(&mut rng)).join(" ");
        if seed % 3 == 0 {
            start = position(&random_game(&game("junqi", &start, ""), seed).nth(40).unwrap());
        }
        let truth = observe(&game("junqi/open", &start, "")).known;
        let positions =
            random_game(&game(if seed % 2 == 0 { "junqi/hidden" } else { "junqi/partner" }, &start, ""), seed);
        positions.step_by(23).filter(|referee| referee.outcome().is_none()).map(move |referee| (referee, truth))
    })
}

#[test]
fn beliefs_never_exclude_the_truth() {
    for (referee, truth) in positions() {
        for belief in [Belief::private(&observe(&referee)), Belief::public(&observe(&referee))] {
            let mut pieces = belief.sides.iter().flat_map(|side| PieceId::army(*side));
            assert!(pieces.all(|piece| belief.set(piece).has(truth[piece.index()].unwrap())), "{}", position(&referee));
        }
    }
}

#[test]
fn every_guess_respects_the_sets_the_counts_and_the_battles() {
    let mut rng = Generator::seed_from_u64(1);
    for (referee, _) in positions() {
        let observation = observe(&referee);
        let belief = Belief::private(&observation);
        let mut sampler = Sampler::new(&belief, &observation.field, 2, &mut rng);
        for guess in (0..20).map(|_| sampler.draw(&mut rng)) {
            assert!(explains_battles(&belief, &guess));
            for side in &belief.sides {
                let counts = PieceId::army(*side).counts_by(|piece| guess[piece.index()] as usize);
                assert!(Kind::ALL.iter().all(|kind| counts[&(*kind as usize)] == kind.count()));
                assert!(PieceId::army(*side).all(|piece| belief.set(piece).has(guess[piece.index()])));
            }
        }
    }
}

#[test]
fn a_hint_says_what_stopped_the_marshal() {
    let referee = game("junqi", "Fh1,9p11,2g6 Fq8,Mp10,2l9,3m9 - - south 0 0,0,0,0 -", "p11-p10 l9-l8");
    let beliefs = analyse(&referee, json!({ "algorithm": "heuristic" }), 1).beliefs.unwrap();
    assert_eq!((beliefs["p10"]["mine"], beliefs["l8"]["mine"], beliefs["q8"]["flag"]), (1.0, 0.0, 1.0));
    assert!(beliefs.values().all(|odds| (odds.values().sum::<f64>() - 1.0).abs() < 1e-6));
}

#[test]
fn it_takes_a_flag_in_reach() {
    let referee = game("junqi", "Fh1,5p8,2i1 Fq8,2l9 Fj17,2g12 Fa8,2f9 south 0 0,0,0,0 east", "");
    for algorithm in ["ismcts", "heuristic"] {
        assert_eq!(analyse(&referee, json!({ "algorithm": algorithm, "level": 3 }), 1).best_move, "p8-q8");
    }
}

#[test]
fn drawn_layouts_are_valid_varied_and_like_peoples() {
    let mut rng = Generator::seed_from_u64(2);
    let layouts = (0..300).map(|_| draw_layout(&mut rng).to_string()).collect_vec();
    let share = |holds: fn(&str) -> bool| layouts.iter().filter(|layout| holds(layout)).count() as f64 / 300.0;
    assert!(layouts.iter().all(|layout| Layout::parse(layout).is_ok()) && layouts.iter().all_unique());
    assert!((0.35..0.65).contains(&share(|layout| &layout[31..32] == "F")), "the flag takes either side");
    assert!(share(|layout| layout[..5].contains('9')) > 0.35, "the marshal is often in front");
    assert!(
        share(|layout| [31, 33].iter().any(|slot| "2M".contains(&layout[*slot..=*slot]))) > 0.85,
        "the spare headquarters holds little"
    );
}
